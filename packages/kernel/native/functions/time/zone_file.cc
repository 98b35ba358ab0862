#include "functions/time/zone_file.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>

#include "functions/time/calendar.h"

namespace colonnade::pg {
namespace {

namespace fs = std::filesystem;

const char kDatabase[] = "/usr/share/zoneinfo";

int32_t ReadDuration(Cursor &cursor) {
  int sign = cursor.TakeSign() ? -1 : 1;
  int64_t seconds = 0;
  for (int unit = 3600; unit >= 1 && (unit == 3600 || cursor.Take(':')); unit /= 60) {
    seconds += std::min<int64_t>(DigitsValue(cursor.TakeWhile(IsDigit)), 999) * unit;
  }
  return sign * seconds;
}

std::string ReadName(Cursor &cursor) {
  if (!cursor.Take('<')) return Upper(cursor.TakeWhile(IsLetter));
  Text name = cursor.TakeWhile([](char c) { return c != '>'; });
  cursor.Take('>');
  return Upper(name);
}

bool ReadChange(Cursor &cursor, ZoneRules::Change &change) {
  if (!cursor.Take(",M")) return false;
  for (int *field : {&change.month, &change.week, &change.weekday}) {
    *field = DigitsValue(cursor.TakeWhile(IsDigit));
    cursor.Take('.');
  }
  if (cursor.Take('/')) change.second = ReadDuration(cursor);
  return true;
}

void ReadFooter(Cursor cursor, ZoneRules &rules) {
  auto standard = ReadPosixOffset(cursor);
  if (!standard) return;
  rules.standard = *standard;
  rules.summer = {standard->seconds + 3600, ReadName(cursor)};
  if (cursor.Peek() != ',') rules.summer.seconds = -ReadDuration(cursor);
  rules.seasonal = ReadChange(cursor, rules.summer_start) && ReadChange(cursor, rules.summer_end);
}

int64_t ReadBigEndian(Cursor &file, int bytes) {
  uint64_t value = static_cast<int8_t>(file.Peek());
  for (int at = 1; at < bytes; at++) value = value << 8 | static_cast<uint8_t>(file.Peek(at));
  file.at += bytes;
  return value;
}

struct Header {
  int64_t flags, leaps, changes, offsets, characters;

  explicit Header(Cursor &file) {
    file.at += 20;
    flags = ReadBigEndian(file, 4) + ReadBigEndian(file, 4);
    for (int64_t *count : {&leaps, &changes, &offsets, &characters}) *count = ReadBigEndian(file, 4);
  }
  size_t DataSize(int time_size) const {
    return changes * (time_size + 1) + offsets * 6 + characters + leaps * (time_size + 4) + flags;
  }
};

std::optional<ZoneRules> ParseZoneFile(Cursor file) {
  if (!StartsWith(file.text, "TZif")) return std::nullopt;
  // The 32-bit data comes first.
  size_t skipped = Header(file).DataSize(4);
  file.at += skipped;
  const Header header(file);
  const size_t end = file.at + header.DataSize(8);
  if (end > file.text.size() || header.offsets < 1 || header.leaps > 0) return std::nullopt;
  ZoneRules rules;
  for (int at = 0; at < header.changes; at++) rules.changes.push_back(ReadBigEndian(file, 8));
  for (int at = 0; at < header.changes; at++) rules.offset_after.push_back(ReadBigEndian(file, 1));
  const Text names = file.text.substr(file.at + header.offsets * 6, header.characters);
  for (int at = 0; at < header.offsets; at++) {
    int32_t seconds = ReadBigEndian(file, 4);
    rules.is_summer.push_back(ReadBigEndian(file, 1) != 0);
    Text name = names.substr(ReadBigEndian(file, 1) & 0xFF);
    rules.offsets.push_back({seconds, std::string(name.substr(0, name.find('\0')))});
  }
  ReadFooter({TrimSpaces(file.text.substr(end))}, rules);
  return rules;
}

// A name is only ever compared with those in the database, so it cannot lead to another file.
std::optional<fs::path> PathOfRegion(Text name) {
  if (!fs::is_directory(kDatabase)) Fail("58P01", Concat({"named time zones need ", kDatabase, ": install tzdata"}));
  fs::path path = kDatabase;
  for (Cursor cursor{name}; !cursor.Done(); cursor.Take('/')) {
    Text part = cursor.TakeWhile([](char c) { return c != '/'; });
    if (!fs::is_directory(path)) return std::nullopt;
    auto found = std::find_if(fs::directory_iterator(path), fs::directory_iterator(),
                              [&](const auto &entry) { return Lower(entry.path().filename().string()) == part; });
    if (found == fs::directory_iterator()) return std::nullopt;
    path = found->path();
  }
  return fs::is_regular_file(path) ? std::optional(path) : std::nullopt;
}

std::optional<ZoneRules> LoadRegion(Text name) {
  auto path = PathOfRegion(name);
  if (!path) return std::nullopt;
  std::ifstream stream(*path, std::ios::binary);
  auto rules = ParseZoneFile({std::string(std::istreambuf_iterator<char>(stream), {})});
  if (rules) rules->name = path->lexically_relative(kDatabase).string();
  return rules;
}

int64_t SecondOf(const ZoneRules::Change &change, int64_t year, const ZoneOffset &before) {
  int64_t first = DaysOf({year, change.month, 1});
  int day = (change.weekday - DayOfWeek(first) + 7) % 7 + 7 * (change.week - 1);
  if (day >= DaysInMonth(year, change.month)) day -= 7;
  return (first + day) * 86400 + change.second - before.seconds;
}

}  // namespace

std::optional<ZoneOffset> ReadPosixOffset(Cursor &cursor) {
  std::string name = ReadName(cursor);
  if (!IsDigit(cursor.Peek(Contains("+-", cursor.Peek())))) return std::nullopt;
  return ZoneOffset{-ReadDuration(cursor), name};
}

const ZoneOffset &ZoneRules::At(int64_t second) const {
  size_t past = std::upper_bound(changes.begin(), changes.end(), second) - changes.begin();
  if (past < changes.size() || !seasonal) return offsets.at(past == 0 ? 0 : offset_after[past - 1]);
  int64_t year = CivilOf(FloorDivide(second + standard.seconds, 86400)).year;
  int64_t start = SecondOf(summer_start, year, standard), end = SecondOf(summer_end, year, summer);
  return (start < end ? second >= start && second < end : second >= start || second < end) ? summer : standard;
}

bool ZoneRules::IsSummerAt(int64_t second) const {
  const ZoneOffset *offset = &At(second);
  return offset == &summer || (offset != &standard && is_summer.at(offset - offsets.data()));
}

const ZoneRules *FindRegion(const std::string &name) {
  static std::mutex mutex;
  static auto &loaded = *new std::map<std::string, ZoneRules>();
  std::lock_guard lock(mutex);
  if (auto found = loaded.find(name); found != loaded.end()) return &found->second;
  auto rules = LoadRegion(name);
  return rules ? &(loaded[name] = std::move(*rules)) : nullptr;
}

}  // namespace colonnade::pg
