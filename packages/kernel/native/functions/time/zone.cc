#include "functions/time/zone.h"

#include "functions/time/calendar.h"
#include "functions/time/zone_file.h"

namespace colonnade::pg {
namespace {

// Minutes east of Greenwich. An abbreviation is a fixed offset, whatever the season.
constexpr std::pair<Text, int> kAbbreviations[] = {
    {"utc z zulu ut uct gmt wet", 0},
    {"bst cet met wat", 60},
    {"cest mest eet ist sast", 120},
    {"eest eat", 180},
    {"pkt", 300},
    {"hkt awst", 480},
    {"jst kst", 540},
    {"acst", 570},
    {"aest", 600},
    {"acdt", 630},
    {"aedt", 660},
    {"nzst", 720},
    {"nzdt", 780},
    {"ndt", -150},
    {"brt adt", -180},
    {"nst", -210},
    {"ast edt", -240},
    {"est cdt", -300},
    {"cst mdt", -360},
    {"mst pdt", -420},
    {"pst akdt", -480},
    {"akst", -540},
    {"hst", -600},
};

std::optional<int> AbbreviationMinutes(Text name) {
  if (name.size() > 4) return std::nullopt;
  for (auto [names, minutes] : kAbbreviations) {
    if (IsAmong(name, names)) return minutes;
  }
  return std::nullopt;
}

}  // namespace

bool Zone::IsAbbreviation(Text name) { return AbbreviationMinutes(name).has_value(); }

Zone::Zone(Text name) {
  std::string key = Lower(name);
  Cursor cursor{key};
  if (auto minutes = AbbreviationMinutes(key)) fixed_ = {*minutes * 60, Upper(key)};
  else if (auto posix = ReadPosixOffset(cursor); posix && cursor.Done() && std::abs(posix->seconds) < 168 * 3600)
    fixed_ = *posix;
  else if (!(rules_ = FindRegion(key.substr(StartsWith(key, ":")))))
    Fail("22023", Concat({"time zone \"", name, "\" not recognized"}));
}

const ZoneOffset &Zone::AtSecond(int64_t second) const { return rules_ ? rules_->At(second) : fixed_; }

const ZoneOffset &Zone::At(Instant instant) const { return AtSecond(FloorDivide(instant.micros, kSecond)); }

Timestamp Zone::ToLocal(Instant instant) const {
  if (!IsFinite(instant.micros)) return {instant.micros};
  return {CheckedTimestamp(int128{instant.micros} + At(instant).seconds * kSecond)};
}

Instant Zone::ToInstant(Timestamp local) const {
  if (!IsFinite(local.micros)) return {local.micros};
  int64_t second = FloorDivide(local.micros, kSecond);
  int32_t offset = AtSecond(second + 86400).seconds;
  if (AtSecond(second - offset).seconds != offset) offset = AtSecond(second - 86400).seconds;
  return {CheckedTimestamp(int128{local.micros} - offset * kSecond)};
}

}  // namespace colonnade::pg
