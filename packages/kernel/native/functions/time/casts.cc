#include "functions/groups.h"
#include "functions/readers.h"
#include "functions/text/characters.h"
#include "functions/time/calendar.h"
#include "functions/time/text.h"

namespace colonnade::pg {
namespace {

// PostgreSQL rounds halves away from its own epoch.
template <class Moment>
Moment RoundMoment(Moment moment, int32_t precision) {
  constexpr int64_t kYear2000 = DaysOf({2000, 1, 1}) * kDay;
  return IsFinite(moment.micros) ? Moment{RoundSeconds(moment.micros - kYear2000, precision) + kYear2000} : moment;
}

// Reads months, days and microseconds, separated by spaces: the printer's form of a constant.
Interval IntervalOfFields(Text text) {
  Cursor cursor{text};
  int128 fields[3];
  for (int128 &field : fields) {
    field = ParsePlainDecimal(cursor.TakeWhile([](char c) { return c != ' '; })).value().digits;
    cursor.Take(' ');
  }
  return CheckedInterval(fields[0], fields[1], fields[2]);
}

Zone ZoneOf(Interval offset) {
  if (offset.months != 0 || offset.days != 0)
    FailOn("22023", "an interval time zone must not include months or days", IntervalText(offset));
  return Zone(static_cast<int32_t>(offset.micros / kSecond));
}

std::optional<Time> TimeOf(Timestamp timestamp) {
  if (!IsFinite(timestamp.micros)) return std::nullopt;
  return Time{FloorModulo(timestamp.micros, kDay)};
}

}  // namespace

int64_t RoundSeconds(int64_t micros, int32_t precision) {
  return *DigitsAtScale({micros, 6}, precision) * kPowersOfTen[6 - precision];
}

int64_t RoundMicros(int64_t micros, int32_t precision) { return RoundMoment(Timestamp{micros}, precision).micros; }

void AddTimeCasts(Registry &registry) {
  registry.Add("pg_read_date", ReadDate);
  registry.Add("pg_read_time", ReadTime);
  registry.Add("pg_read_timestamp", ReadTimestamp);
  registry.Add("pg_read_timestamptz", ReadInstant);
  registry.Add("pg_read_interval", ReadInterval);
  registry.Add("pg_interval", IntervalOfFields);

  registry.Add("pg_text", DateText);
  registry.Add("pg_text", TimeText);
  registry.Add("pg_text", TimestampText);
  registry.Add("pg_text", InstantText);
  registry.Add("pg_text", IntervalText);

  registry.Add("pg_to_date", [](Timestamp timestamp) { return DateOf(timestamp); });
  registry.Add("pg_to_timestamp", [](Date date) { return TimestampOf(date); });
  registry.Add("pg_to_time", TimeOf);
  registry.Add("pg_to_time", [](Interval interval) { return Time{FloorModulo(interval.micros, kDay)}; });
  registry.Add("pg_to_interval", [](Time time) { return Interval{0, 0, time.micros}; });

  registry.Add("pg_round_seconds",
               [](Time time, int32_t precision) { return Time{RoundSeconds(time.micros, precision)}; });
  registry.Add("pg_round_seconds", &RoundMoment<Timestamp>);
  registry.Add("pg_round_seconds", &RoundMoment<Instant>);

  registry.Add("pg_timezone", [](const Zone &zone, Instant instant) { return zone.ToLocal(instant); });
  registry.Add("pg_timezone", [](const Zone &zone, Timestamp local) { return zone.ToInstant(local); });
  registry.Add("pg_timezone", [](Interval offset, Instant instant) { return ZoneOf(offset).ToLocal(instant); });
  registry.Add("pg_timezone", [](Interval offset, Timestamp local) { return ZoneOf(offset).ToInstant(local); });
}

}  // namespace colonnade::pg
