#include "functions/time/output.h"

#include <algorithm>
#include <charconv>

#include "functions/numbers/decimal.h"
#include "functions/time/calendar.h"
#include "functions/time/text.h"
#include "types/timetz/zoned_time.h"

namespace colonnade::pg {
namespace {

char *WriteText(char *out, Text text) { return std::copy(text.begin(), text.end(), out); }

char *WriteField(char *out, char separator, unsigned below_hundred) {
  out[0] = separator;
  out[1] = '0' + below_hundred / 10;
  out[2] = '0' + below_hundred % 10;
  return out + 3;
}

char *WriteClock(char *out, uint64_t micros) {
  out = WritePadded(out, micros / kHour);
  out = WriteField(out, ':', micros / kMinute % 60);
  out = WriteField(out, ':', micros / kSecond % 60);
  if (micros % kSecond == 0) return out;
  out = WritePadded(WriteText(out, "."), micros % kSecond, 6);
  while (out[-1] == '0') out--;
  return out;
}

char *WriteOffset(char *out, int32_t seconds) {
  out = WriteText(out, seconds < 0 ? "-" : "+");
  seconds = std::abs(seconds);
  out = WritePadded(out, seconds / 3600);
  if (seconds % 3600 != 0) out = WriteField(out, ':', seconds / 60 % 60);
  return seconds % 60 == 0 ? out : WriteField(out, ':', seconds % 60);
}

char *WriteMoment(char *out, Date date, std::optional<int64_t> time, std::optional<int32_t> offset) {
  if (!IsFinite(date)) return WriteText(out, date.days > 0 ? "infinity" : "-infinity");
  const Civil civil = CivilOf(date.days);
  out = WritePadded(out, civil.year > 0 ? civil.year : 1 - civil.year, 4);
  out = WriteField(WriteField(out, '-', civil.month), '-', civil.day);
  if (time) out = WriteClock(WriteText(out, " "), *time);
  if (offset) out = WriteOffset(out, *offset);
  return civil.year > 0 ? out : WriteText(out, " BC");
}

template <class... Values>
std::string TextOf(const Values &...values) {
  char text[kMaxMomentText];
  return {text, Write(text, values...)};
}

}  // namespace

char *WritePadded(char *out, uint64_t value, int width) {
  while (width < 20 && value >= static_cast<uint64_t>(kPowersOfTen[width])) width++;
  for (int at = width; at > 0; value /= 10) out[--at] = '0' + value % 10;
  return out + width;
}

char *Write(char *out, Date date) { return WriteMoment(out, date, std::nullopt, std::nullopt); }

char *Write(char *out, Time time) { return WriteClock(out, time.micros); }

char *Write(char *out, Timestamp timestamp) {
  return WriteMoment(out, DateOf(timestamp), FloorModulo(timestamp.micros, kDay), std::nullopt);
}

char *Write(char *out, Instant instant, const Zone &zone) {
  int32_t offset = zone.At(instant).seconds;
  Timestamp local{instant.micros + (IsFinite(instant.micros) ? offset * kSecond : 0)};
  return WriteMoment(out, DateOf(local), FloorModulo(local.micros, kDay), offset);
}

void AppendPadded(std::string &text, uint64_t value, int width) {
  char digits[20];
  int length = std::to_chars(digits, std::end(digits), value).ptr - digits;
  if (length < width) text.append(width - length, '0');
  text.append(digits, length);
}

std::string DateText(Date date) { return TextOf(date); }
std::string TimeText(Time time) { return TextOf(time); }
std::string TimestampText(Timestamp timestamp) { return TextOf(timestamp); }
std::string InstantText(Instant instant, const Zone &zone) { return TextOf(instant, zone); }

std::string ZonedTimeText(ZonedTime time) {
  char text[kMaxMomentText];
  return {text, WriteOffset(WriteClock(text, time.micros), time.offset)};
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
  char clock[kMaxMomentText];
  return text.append(clock, WriteClock(clock, Magnitude(interval.micros)));
}

}  // namespace colonnade::pg
