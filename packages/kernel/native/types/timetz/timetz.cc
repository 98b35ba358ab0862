#include "functions/binding/registry.h"
#include "functions/readers.h"
#include "functions/time/text.h"
#include "types/codec.h"
#include "types/timetz/zoned_time.h"

namespace colonnade::pg {
namespace {

// The binary form is the microseconds, and the seconds west of Greenwich.
struct TimetzCodec : Codec {
  std::string Read(Text text) const override { return ReadZonedTime(text, Zone(0), {0}).Stored(); }
  std::string Write(Text stored) const override { return ZonedTimeText(ZonedTime::FromStored(stored)); }

  std::string Receive(Text binary) const override {
    if (binary.size() != 12) FailBinary("time with time zone");
    const int64_t micros = FromBigEndian(binary.substr(0, 8)), west = FromBigEndian(binary.substr(8));
    if (micros < 0 || micros > kDay) Fail("22008", "time out of range");
    if (std::abs(west) >= 16 * 3600) Fail("22009", "time zone displacement out of range");
    return ZonedTime{micros, int32_t(-west)}.Stored();
  }

  std::string Send(Text stored) const override {
    const ZonedTime time = ZonedTime::FromStored(stored);
    return ToBigEndian(time.micros, 8) + ToBigEndian(-time.offset, 4);
  }
};

ZonedTime Of(Bytes bytes) { return ZonedTime::FromStored(bytes.data); }
Blob Wrapped(int128 micros, int32_t offset) { return {ZonedTime{int64_t(FloorModulo(micros, kDay)), offset}.Stored()}; }
Blob AtOffset(Bytes time, int32_t offset) { return Wrapped(Of(time).Utc() + offset * kSecond, offset); }

Blob AtInterval(Interval offset, Bytes time) {
  if (offset.months != 0 || offset.days != 0)
    FailOn("22023", "an interval time zone must not include months or days", IntervalText(offset));
  if (Magnitude(offset.micros) >= 168 * kHour) Fail("22009", "time zone displacement out of range");
  return AtOffset(time, offset.micros / kSecond);
}

std::optional<Blob> OfInstant(Instant instant, const Zone &zone) {
  if (!IsFinite(instant.micros)) return std::nullopt;
  return Wrapped(zone.ToLocal(instant).micros, zone.At(instant).seconds);
}

Instant OnDate(Date date, Bytes time) {
  if (!IsFinite(date)) return {TimestampOf(date).micros};
  return {CheckedTimestamp(int128{date.days} * kDay + Of(time).Utc())};
}

void AddFunctions(Registry &registry) {
  registry.Add("pg_read_timetz",
               [](Text text, const Zone &zone, Instant now) { return Blob{ReadZonedTime(text, zone, now).Stored()}; });
  registry.Add("pg_timetz_of_time", [](Time time, const Zone &zone, Instant now) {
    return Blob{ZonedTime::On(DateOf(zone.ToLocal(now)).days, time.micros, zone).Stored()};
  });
  registry.Add("pg_timetz_of_instant", OfInstant);
  registry.Add("pg_timetz_time", [](Bytes time) { return Time{Of(time).micros}; });
  registry.Add("pg_round_seconds", [](Bytes time, int32_t precision) {
    return Blob{ZonedTime{RoundSeconds(Of(time).micros, precision), Of(time).offset}.Stored()};
  });
  registry.Add("pg_timetz_add",
               [](Bytes a, Interval by) { return Wrapped(int128{Of(a).micros} + by.micros, Of(a).offset); });
  registry.Add("pg_timetz_subtract",
               [](Bytes a, Interval by) { return Wrapped(int128{Of(a).micros} - by.micros, Of(a).offset); });
  registry.Add("pg_timetz_on_date", OnDate);
  registry.Add("pg_timetz_at_interval", AtInterval);
  registry.Add("pg_timetz_in_zone",
               [](const Zone &zone, Bytes time, Instant now) { return AtOffset(time, zone.At(now).seconds); });
  // A stand-in that is in the same order, for OVERLAPS.
  registry.Add("pg_timetz_rank", [](Bytes time) { return Time{Of(time).Utc() * (1 << 21) - Of(time).offset}; });
}

const TypeRegistration kTimetz(
    "timetz", [](Text) { return std::unique_ptr<Codec>(new TimetzCodec); }, AddFunctions);

}  // namespace
}  // namespace colonnade::pg
