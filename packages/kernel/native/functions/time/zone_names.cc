// What SET TIME ZONE takes. A number of hours and an interval count eastwards, and all else, as in POSIX, westwards.
#include "functions/groups.h"
#include "functions/time/calendar.h"
#include "functions/time/text.h"
#include "functions/time/zone_file.h"

namespace colonnade::pg {
namespace {

// A timestamp with a larger offset could not be read back.
bool IsUsable(int64_t micros) { return micros > -16 * kHour && micros < 16 * kHour && micros % kMinute == 0; }

std::optional<std::string> OffsetName(int64_t east) {
  if (!IsUsable(east)) return std::nullopt;
  std::string size = TimeText({std::abs(east)}).substr(0, east % kHour == 0 ? 2 : 5);
  return east < 0 ? Concat({"<-", size, ">+", size}) : Concat({"<+", size, ">-", size});
}

bool IsNumber(Cursor cursor) {
  cursor.TakeSign();
  size_t whole = cursor.TakeWhile(IsDigit).size(), fraction = cursor.Take('.') ? cursor.TakeWhile(IsDigit).size() : 0;
  return cursor.Done() && whole <= 9 && whole + fraction > 0;
}

bool IsPosixOffset(Cursor cursor) {
  if (cursor.Take('<')) {
    cursor.TakeWhile([](char c) { return IsAlphanumeric(c) || Contains("_+:-", c); });
    if (!cursor.Take('>')) return false;
  } else cursor.TakeWhile(IsLetter);
  cursor.TakeSign();
  size_t hours = cursor.TakeWhile(IsDigit).size();
  Text minutes = cursor.Take(':') ? cursor.TakeWhile(IsDigit) : "00";
  return cursor.Done() && hours >= 1 && hours <= 2 && minutes.size() == 2 && minutes < "60";
}

// The name that SHOW gives, and that stands for the zone from then on.
std::optional<std::string> SettingName(Text value) {
  const std::string upper = Upper(value);
  Cursor cursor{upper};
  if (upper == "UTC") return upper;
  if (IsNumber(cursor)) return OffsetName(int64_t(std::atof(upper.c_str()) * 3600) * kSecond);
  if (IsPosixOffset(cursor))
    return IsUsable(ReadPosixOffset(cursor)->seconds * kSecond) ? std::optional(upper) : std::nullopt;
  if (cursor.Take("INTERVAL")) {
    Text quoted = TrimSpaces(cursor.Rest());
    if (!StartsWith(quoted, "'") || quoted.find('\'', 1) != quoted.size() - 1) return std::nullopt;
    Interval offset = ReadInterval(quoted.substr(1, quoted.size() - 2));
    return offset.months == 0 && offset.days == 0 ? OffsetName(offset.micros) : std::nullopt;
  }
  // Each machine has its own `localtime`.
  const ZoneRules *region = upper == "LOCALTIME" ? nullptr : FindRegion(Lower(value));
  return region ? std::optional(region->name) : std::nullopt;
}

// As a session's zone, CET is a region with summer time, and anywhere else an abbreviation. A colon asks for the
// region.
std::string SessionZone(Text setting) {
  std::string key = Lower(setting);
  const ZoneRules *region = key != "utc" && Zone::IsAbbreviation(key) ? FindRegion(key) : nullptr;
  return Concat({region && region->offsets.size() > 1 ? ":" : "", setting});
}

// Its abbreviation, its seconds east of Greenwich and whether it is summer time, with spaces between them.
std::optional<std::string> RegionState(Text name, Instant instant) {
  const ZoneRules *region = FindRegion(Lower(name));
  if (!region) return std::nullopt;
  const int64_t second = FloorDivide(instant.micros, kSecond);
  const ZoneOffset &offset = region->At(second);
  return Concat({offset.abbreviation, " ", std::to_string(offset.seconds), region->IsSummerAt(second) ? " t" : " f"});
}

}  // namespace

void AddZoneNames(Registry &registry) {
  registry.Add("pg_zone_setting", SettingName);
  registry.Add("pg_session_zone", SessionZone);
  registry.Add("pg_region_state", RegionState);
}

}  // namespace colonnade::pg
