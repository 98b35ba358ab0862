#include "functions/time/zone.h"

#include "functions/time/abbreviations.h"
#include "functions/time/calendar.h"
#include "functions/time/zone_file.h"

namespace colonnade::pg {
namespace {

// The region's last offset of that name by then, or else its first. Null if it never had the name.
const ZoneOffset *OffsetNamed(const ZoneRules &rules, Text name, int64_t second) {
  const ZoneOffset *found = nullptr;
  for (size_t at = 0; at < rules.changes.size() && !(found && rules.changes[at] > second); at++) {
    const ZoneOffset &offset = rules.offsets.at(rules.offset_after[at]);
    if (offset.abbreviation == name) found = &offset;
  }
  return found;
}

}  // namespace

bool Zone::IsAbbreviation(Text name) { return FindAbbreviation(name); }

Zone::Zone(Text name) {
  std::string key = Lower(name);
  Cursor cursor{key};
  if (const Abbreviation *meaning = FindAbbreviation(key)) {
    fixed_ = {meaning->minutes * 60, Upper(key)};
    if (meaning->region.empty()) return;
    key = meaning->region;
  } else if (auto posix = ReadPosixOffset(cursor); posix && cursor.Done() && std::abs(posix->seconds) < 168 * 3600) {
    fixed_ = *posix;
    return;
  }
  if (!(rules_ = FindRegion(key.substr(StartsWith(key, ":")))))
    Fail("22023", Concat({"time zone \"", name, "\" not recognized"}));
}

const ZoneOffset &Zone::AtSecond(int64_t second) const {
  if (!rules_) return fixed_;
  const ZoneOffset *named = fixed_.abbreviation.empty() ? nullptr : OffsetNamed(*rules_, fixed_.abbreviation, second);
  return named ? *named : rules_->At(second);
}

const ZoneOffset &Zone::At(Instant instant) const { return AtSecond(FloorDivide(instant.micros, kSecond)); }

Timestamp Zone::ToLocal(Instant instant) const {
  if (!IsFinite(instant.micros)) return {instant.micros};
  return {CheckedTimestamp(int128{instant.micros} + At(instant).seconds * kSecond)};
}

Instant Zone::ToInstant(Timestamp local) const {
  if (!IsFinite(local.micros)) return {local.micros};
  int64_t second = FloorDivide(local.micros, kSecond);
  int32_t offset = rules_ ? rules_->At(second + 86400).seconds : fixed_.seconds;
  if (rules_ && rules_->At(second - offset).seconds != offset) offset = rules_->At(second - 86400).seconds;
  if (rules_ && !fixed_.abbreviation.empty()) {
    if (const ZoneOffset *named = OffsetNamed(*rules_, fixed_.abbreviation, second - offset)) offset = named->seconds;
  }
  return {CheckedTimestamp(int128{local.micros} - offset * kSecond)};
}

}  // namespace colonnade::pg
