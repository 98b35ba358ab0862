#include <charconv>

#include "functions/numbers/decimal.h"
#include "functions/time/calendar.h"
#include "functions/time/text.h"

namespace colonnade::pg {
namespace {

void AppendClock(std::string &text, uint64_t micros) {
  AppendPadded(text, micros / kHour);
  AppendPadded(text += ':', micros / kMinute % 60);
  AppendPadded(text += ':', micros / kSecond % 60);
  if (micros % kSecond == 0) return;
  AppendPadded(text += '.', micros % kSecond, 6);
  text.erase(text.find_last_not_of('0') + 1);
}

void AppendOffset(std::string &text, int32_t seconds) {
  text += seconds < 0 ? '-' : '+';
  seconds = std::abs(seconds);
  AppendPadded(text, seconds / 3600);
  if (seconds % 3600 != 0) AppendPadded(text += ':', seconds / 60 % 60);
  if (seconds % 60 != 0) AppendPadded(text += ':', seconds % 60);
}

std::string Written(Date date, std::optional<int64_t> time, std::optional<int32_t> offset) {
  if (!IsFinite(date)) return date.days > 0 ? "infinity" : "-infinity";
  const Civil civil = CivilOf(date.days);
  std::string text;
  if (time) text.reserve(40);
  AppendPadded(text, civil.year > 0 ? civil.year : 1 - civil.year, 4);
  AppendPadded(text += '-', civil.month);
  AppendPadded(text += '-', civil.day);
  if (time) AppendClock(text += ' ', *time);
  if (offset) AppendOffset(text, *offset);
  if (civil.year <= 0) text += " BC";
  return text;
}

}  // namespace

void AppendPadded(std::string &text, uint64_t value, int width) {
  if (width == 2 && value < 100) {
    text += '0' + value / 10;
    text += '0' + value % 10;
    return;
  }
  char digits[20];
  int length = std::to_chars(digits, std::end(digits), value).ptr - digits;
  if (length < width) text.append(width - length, '0');
  text.append(digits, length);
}

std::string DateText(Date date) { return Written(date, std::nullopt, std::nullopt); }

std::string TimeText(Time time) {
  std::string text;
  AppendClock(text, time.micros);
  return text;
}

std::string TimestampText(Timestamp timestamp) {
  return Written(DateOf(timestamp), FloorModulo(timestamp.micros, kDay), std::nullopt);
}

std::string InstantText(Instant instant, const Zone &zone) {
  int32_t offset = zone.At(instant).seconds;
  Timestamp local{instant.micros + (IsFinite(instant.micros) ? offset * kSecond : 0)};
  return Written(DateOf(local), FloorModulo(local.micros, kDay), offset);
}

std::string IntervalText(Interval interval) {
  std::string text;
  bool after_negative = false;
  auto start_part = [&](int64_t count) {
    if (!text.empty()) text += ' ';
    if (count < 0 || after_negative) text += count < 0 ? '-' : '+';
    after_negative = count < 0;
  };
  const std::pair<int64_t, Text> parts[] = {
      {interval.months / 12, " year"}, {interval.months % 12, " mon"}, {interval.days, " day"}};
  for (auto [count, unit] : parts) {
    if (count == 0) continue;
    start_part(count);
    text.append(std::to_string(std::abs(count))).append(unit).append(count == 1 ? "" : "s");
  }
  if (interval.micros == 0 && !text.empty()) return text;
  start_part(interval.micros);
  AppendClock(text, Magnitude(interval.micros));
  return text;
}

}  // namespace colonnade::pg
