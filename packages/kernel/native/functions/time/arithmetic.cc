#include "functions/time/arithmetic.h"

#include <algorithm>
#include <cmath>

#include "functions/groups.h"
#include "functions/time/calendar.h"
#include "functions/time/zone.h"

namespace colonnade::pg {
namespace {

int128 Whole(double value) {
  if (!(std::abs(value) < 1e30)) Fail("22008", "interval out of range");
  return value;
}

// Takes the three fields after scaling. Fractions of months and of days spill downwards.
Interval Spilled(double months, double days, double micros) {
  auto to_microseconds = [](double value) { return std::rint(value * 1e6) / 1e6; };
  int128 whole_months = Whole(months), whole_days = Whole(days);
  double month_days = to_microseconds((months - std::trunc(months)) * 30);
  double seconds = to_microseconds((days - std::trunc(days) + month_days - std::trunc(month_days)) * 86400);
  double carried = std::trunc(seconds / 86400);
  seconds -= carried * 86400;
  return CheckedInterval(whole_months, whole_days + Whole(carried) + Whole(month_days),
                         Whole(std::rint(micros + seconds * 1e6)));
}

Interval DivideInterval(Interval interval, double divisor) {
  if (divisor == 0) FailDivision();
  return Spilled(interval.months / divisor, interval.days / divisor, interval.micros / divisor);
}

Date AddDays(Date date, int64_t days) { return IsFinite(date) ? CheckedDate(date.days + days) : date; }

int32_t DaysBetween(Date a, Date b) {
  if (!IsFinite(a) || !IsFinite(b)) Fail("22008", "cannot subtract infinite dates");
  return a.days - b.days;
}

Timestamp AddInterval(Timestamp timestamp, Interval interval) {
  int64_t micros = timestamp.micros;
  if (!IsFinite(micros)) return timestamp;
  if (interval.months != 0) {
    Civil date = CivilOf(FloorDivide(micros, kDay));
    int64_t months = date.year * 12 + date.month - 1 + interval.months;
    date.year = FloorDivide(months, 12);
    date.month = FloorModulo(months, 12) + 1;
    date.day = std::min(date.day, DaysInMonth(date.year, date.month));
    micros = CheckedTimestamp(int128{DaysOf(date)} * kDay + FloorModulo(micros, kDay));
  }
  return {CheckedTimestamp(int128{CheckedTimestamp(micros + int128{interval.days} * kDay)} + interval.micros)};
}

// Months and days are counted on the local clock, and the rest as elapsed time.
Instant AddInZone(Instant instant, Interval interval, const Zone &zone) {
  if (interval.months != 0) instant = zone.ToInstant(AddInterval(zone.ToLocal(instant), {interval.months, 0, 0}));
  if (interval.days != 0) instant = zone.ToInstant(AddInterval(zone.ToLocal(instant), {0, interval.days, 0}));
  return {AddInterval({instant.micros}, {0, 0, interval.micros}).micros};
}

template <class Moment>
Interval Between(Moment a, Moment b) {
  if (!IsFinite(a.micros) || !IsFinite(b.micros)) Fail("22008", "cannot subtract infinite timestamps");
  int64_t micros = CheckedInterval(0, 0, int128{a.micros} - b.micros).micros;
  return {0, static_cast<int32_t>(micros / kDay), micros % kDay};
}

Interval FieldsBetween(Timestamp end, Timestamp start) {
  Civil to = CivilOf(FloorDivide(CheckedTimestamp(end.micros), kDay));
  Civil from = CivilOf(FloorDivide(CheckedTimestamp(start.micros), kDay));
  int64_t micros = FloorModulo(end.micros, kDay) - FloorModulo(start.micros, kDay);
  int64_t days = to.day - from.day - (micros < 0);
  int64_t months = (to.year - from.year) * 12 + to.month - from.month - (days < 0);
  return CheckedInterval(months, days < 0 ? days + DaysInMonth(from.year, from.month) : days,
                         FloorModulo(micros, kDay));
}

Interval Age(Timestamp end, Timestamp start) {
  return end.micros < start.micros ? Negate(FieldsBetween(start, end)) : FieldsBetween(end, start);
}

// The instants give the sign and the clocks the fields, and in a repeated hour the two can disagree.
Interval AgeInZone(Instant end, Instant start, const Zone &zone) {
  Timestamp to = zone.ToLocal(end), from = zone.ToLocal(start);
  return end.micros < start.micros ? Negate(FieldsBetween(from, to)) : FieldsBetween(to, from);
}

Interval JustifyHours(Interval interval) {
  int128 span = SpanOf({0, interval.days, interval.micros});
  return CheckedInterval(interval.months, span / kDay, span % kDay);
}

Interval JustifyDays(Interval interval) {
  int64_t days = int64_t{interval.months} * 30 + interval.days;
  return CheckedInterval(days / 30, days % 30, interval.micros);
}

Interval Justify(Interval interval) {
  int128 span = SpanOf(interval);
  return CheckedInterval(span / kDay / 30, span / kDay % 30, span % kDay);
}

template <class Moment, class Next>
std::vector<Moment> Series(Moment start, Moment stop, Interval step, Next next) {
  const int128 span = SpanOf(step);
  if (span == 0) Fail("22023", "step size cannot equal zero");
  CheckSize(std::clamp<int128>((int128{stop.micros} - start.micros) / span, 0, INT32_MAX) * sizeof(Moment));
  std::vector<Moment> series;
  for (Moment at = start; span > 0 ? at.micros <= stop.micros : at.micros >= stop.micros; at = next(at)) {
    CheckSize(series.size() * sizeof(Moment));
    series.push_back(at);
  }
  return series;
}

// A period with one NULL end is known only to start at its other.
struct Period {
  int64_t start = 0, end = 0;
  int known = 0;

  template <class Moment>
  Period(std::optional<Moment> a, std::optional<Moment> b) : known(a.has_value() + b.has_value()) {
    if (a) start = end = a->micros;
    if (b) start = a ? std::min(start, b->micros) : b->micros, end = a ? std::max(end, b->micros) : b->micros;
  }
};

template <class Moment>
std::optional<bool> Overlaps(std::optional<Moment> a, std::optional<Moment> a_end, std::optional<Moment> b,
                             std::optional<Moment> b_end) {
  Period first(a, a_end), second(b, b_end);
  if (first.known == 0 || second.known == 0) return std::nullopt;
  if (first.start > second.start) std::swap(first, second);
  if (first.start < second.start && second.start < first.end) return true;
  return first.known + second.known == 4 ? std::optional(first.start == second.start) : std::nullopt;
}

}  // namespace

int128 SpanOf(Interval interval) { return (int128{interval.months} * 30 + interval.days) * kDay + interval.micros; }

Interval AddIntervals(Interval a, Interval b) {
  return CheckedInterval(int128{a.months} + b.months, int128{a.days} + b.days, int128{a.micros} + b.micros);
}

Interval Negate(Interval interval) {
  return CheckedInterval(-int128{interval.months}, -int128{interval.days}, -int128{interval.micros});
}

Interval MultiplyInterval(Interval interval, double factor) {
  return Spilled(interval.months * factor, interval.days * factor, interval.micros * factor);
}

void AddTimeArithmetic(Registry &registry) {
  registry.Add("pg_add", [](Date date, int32_t days) { return AddDays(date, days); });
  registry.Add("pg_add", [](Date date, Time time) { return AddInterval(TimestampOf(date), {0, 0, time.micros}); });
  registry.Add("pg_add", [](Time time, Interval interval) {
    return Time{FloorModulo(time.micros + interval.micros % kDay, kDay)};
  });
  registry.Add("pg_add", AddInterval);
  registry.Add("pg_add", AddInZone);
  registry.Add("pg_add", AddIntervals);
  registry.Add("pg_subtract", [](Date date, int32_t days) { return AddDays(date, -int64_t{days}); });
  registry.Add("pg_subtract", DaysBetween);
  registry.Add("pg_subtract", [](Time a, Time b) { return Interval{0, 0, a.micros - b.micros}; });
  registry.Add("pg_subtract", &Between<Timestamp>);
  registry.Add("pg_subtract", &Between<Instant>);
  registry.Add("pg_subtract", [](Interval a, Interval b) { return AddIntervals(a, Negate(b)); });
  registry.Add("pg_negate", Negate);
  registry.Add("pg_multiply", MultiplyInterval);
  registry.Add("pg_divide", DivideInterval);
  registry.Add("pg_age", Age);
  registry.Add("pg_age", AgeInZone);
  registry.Add("pg_justify_hours", JustifyHours);
  registry.Add("pg_justify_days", JustifyDays);
  registry.Add("pg_justify_interval", Justify);
  registry.Add("pg_overlaps", &Overlaps<Time>);
  registry.Add("pg_overlaps", &Overlaps<Timestamp>);
  registry.Add("pg_overlaps", &Overlaps<Instant>);
  registry.Add("pg_generate_series", [](Timestamp start, Timestamp stop, Interval step) {
    return Series(start, stop, step, [&](Timestamp at) { return AddInterval(at, step); });
  });
  registry.Add("pg_generate_series", [](Instant start, Instant stop, Interval step, const Zone &zone) {
    return Series(start, stop, step, [&](Instant at) { return AddInZone(at, step, zone); });
  });
}

}  // namespace colonnade::pg
