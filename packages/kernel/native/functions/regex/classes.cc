#include "functions/regex/classes.h"

#include <algorithm>

namespace colonnade::pg {
namespace {

struct NamedClass {
  Text name;
  // Each pair of bytes is a range.
  Text ranges;
  // What it has besides, unless only ASCII has classes.
  std::optional<CharacterClass> wide = {};
};

constexpr NamedClass kClasses[] = {
    {"alpha", "azAZ", CharacterClass::kAlpha},
    {"alnum", "azAZ09", CharacterClass::kAlnum},
    {"word", "azAZ09__", CharacterClass::kWord},
    {"upper", "AZ", CharacterClass::kUpper},
    {"lower", "az", CharacterClass::kLower},
    {"space", "\t\r  ", CharacterClass::kSpace},
    {"punct", "!/:@[`{~", CharacterClass::kPunct},
    {"graph", "!~", CharacterClass::kGraph},
    {"print", " ~", CharacterClass::kPrint},
    {"digit", "09"},
    {"xdigit", "09afAF"},
    {"blank", "\t\t  "},
    {"ascii", "\1\177"},
    {"cntrl", "\1\37\177\237"},
};

bool HasCase(char32_t c, const RegexOptions &options) { return options.ignore_case && (c < 128 || !options.ascii); }

}  // namespace

CharacterSet ClassNamed(Text name, bool members, const RegexOptions &options) {
  if (options.ignore_case && (name == "upper" || name == "lower")) name = "alpha";
  for (const auto &[known, ranges, wide] : kClasses) {
    if (known != name) continue;
    CharacterSet listed, set;
    for (size_t at = 0; at < ranges.size(); at += 2) listed.Add(ranges[at], ranges[at + 1]);
    if (members) set = listed;
    for (char32_t c = 0; !members && c < 128; c++) {
      if (!listed.Has(c)) set.Add(c, c);
    }
    if (wide && !options.ascii) set.AddWide(*wide, members);
    else if (!members) set.Add(128, 0x10FFFF);
    return set;
  }
  FailRegex("invalid character class");
}

// As in PostgreSQL, a letter in title case then stands for its other two cases, and not for itself.
void AddCharacter(CharacterSet &set, char32_t c, const RegexOptions &options) {
  if (!HasCase(c, options)) return set.Add(c, c);
  for (char32_t other : {LowerCase(c), UpperCase(c)}) set.Add(other, other);
}

void AddRange(CharacterSet &set, char32_t low, char32_t high, const RegexOptions &options) {
  set.Add(low, high);
  if (!options.ignore_case) return;
  CheckCancelled();
  const auto &cased = CasedCharacters();
  for (auto c = std::lower_bound(cased.begin(), cased.end(), low); c != cased.end() && *c <= high; ++c) {
    for (char32_t other : {LowerCase(*c), UpperCase(*c)}) {
      if (HasCase(*c, options) && (other < low || other > high)) set.Add(other, other);
    }
  }
}

}  // namespace colonnade::pg
