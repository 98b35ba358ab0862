#pragma once

#include "functions/time/calendar.h"
#include "functions/time/zone.h"
#include "types/ordered_bytes.h"

namespace colonnade::pg {

// A time of day, and its offset in seconds east of Greenwich.
struct ZonedTime {
  int64_t micros;
  int32_t offset;

  // This does not wrap around at midnight.
  int64_t Utc() const { return micros - offset * kSecond; }

  // PostgreSQL orders by the time in UTC, and then from east to west.
  std::string Stored() const { return ToOrdered(Utc(), 8) + ToOrdered(-offset, 4); }

  static ZonedTime FromStored(Text stored) {
    if (stored.size() != 12) FailStored("timetz");
    const int32_t offset = -FromOrdered(stored.substr(8));
    return {int64_t(FromOrdered(stored.substr(0, 8))) + offset * kSecond, offset};
  }

  // With the offset that the zone has at that time of that day.
  static ZonedTime On(int64_t day, int64_t micros, const Zone &zone) {
    const Timestamp local{CheckedTimestamp(int128{day} * kDay + micros)};
    return {micros, int32_t((local.micros - zone.ToInstant(local).micros) / kSecond)};
  }
};

// What the text leaves out is taken from the session's zone and the present date there.
ZonedTime ReadZonedTime(Text text, const Zone &zone, Instant now);
std::string ZonedTimeText(ZonedTime time);

}  // namespace colonnade::pg
