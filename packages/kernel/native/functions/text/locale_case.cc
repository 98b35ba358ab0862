// Case as ICU maps it: a character may become several, and may depend on its neighbours and on the language.
#include "functions/text/locale_case.h"

#include "duckdb/utf8proc.h"
#include "functions/text/characters.h"
#include "functions/text/unicode.h"

namespace colonnade::pg {
namespace {

using Characters = std::u32string;
constexpr char32_t kDottedI = U'İ', kDotlessI = U'ı', kDotAbove = 0x307;

Text CategoryOf(char32_t c) { return Text(duckdb::utf8proc_category_string(c), 2); }
bool IsOneOf(char32_t c, std::u32string_view set) { return set.find(c) != set.npos; }
bool IsTurkic(Text language) { return language == "tr" || language == "az"; }
bool IsCased(char32_t c) { return IsOfClass(c, CharacterClass::kUpper) || IsOfClass(c, CharacterClass::kLower); }
bool IsIgnorable(char32_t c) { return IsOneOf(c, U"'.:·‘’") || IsAmong(CategoryOf(c), "Mn Me Cf Lm Sk"); }
bool IsGreek(char32_t c) { return (c >= 0x370 && c <= 0x3FF) || (c >= 0x1F00 && c <= 0x1FFF); }

Characters Decode(Text text, Text language) {
  Characters characters;
  Pace pace;
  for (size_t at = 0; at < text.size(); pace.Step()) {
    const char32_t c = NextCodePoint(text, at);
    if (language == "lt" && (IsOneOf(c, U"ÌÍĨ") || CategoryOf(c) == "Mn"))
      Fail("0A000", "changing the case of stress marks under a Lithuanian collation is not supported");
    characters += c;
  }
  return characters;
}

bool EndsWord(const Characters &text, size_t at) {
  size_t before = at, after = at + 1;
  while (before > 0 && IsIgnorable(text[before - 1])) before--;
  while (after < text.size() && IsIgnorable(text[after])) after++;
  return before > 0 && IsCased(text[before - 1]) && !(after < text.size() && IsCased(text[after]));
}

void AppendLower(std::string &out, const Characters &text, size_t at, Text language) {
  const char32_t c = text[at];
  if (IsTurkic(language)) {
    if (c == kDotAbove && at > 0 && text[at - 1] == 'I') return;
    if (c == 'I') return AppendCodePoint(out, text[at + 1] == kDotAbove ? U'i' : kDotlessI);
  }
  AppendCodePoint(out, c == U'Σ' && EndsWord(text, at) ? U'ς' : LowerCase(c));
  if (c == kDottedI && !IsTurkic(language)) AppendCodePoint(out, kDotAbove);
}

// The characters whose capitals stand for this one. Those that have several also fold to several.
Characters Expanded(char32_t c, Text language) {
  if (c == 'i' && IsTurkic(language)) return {kDottedI};
  if (c < 128 || c == kDottedI || c == U'ẞ') return {c};
  if (c == U'և' && language == "hy") return U"եվ";
  int32_t parts[4];
  int boundary = 0;
  const long count = duckdb::utf8proc_decompose_char(c, parts, 4, duckdb::UTF8PROC_CASEFOLD, &boundary);
  return count > 1 && count <= 4 ? Characters(parts, parts + count) : Characters{c};
}

void AppendTitle(std::string &out, char32_t c, Text language) {
  for (char32_t digraph : {U'ǅ', U'ǈ', U'ǋ', U'ǲ'}) {
    if (c + 1 >= digraph && c <= digraph + 1) return AppendCodePoint(out, digraph);
  }
  // Georgian has capitals, but begins no word with one.
  if (c >= 0x10D0 && c <= 0x10FF) return AppendCodePoint(out, c);
  if (IsGreek(c) && (UpperCase(c) != c || LowerCase(c) != c)) return AppendCodePoint(out, UpperCase(c));
  bool begun = false;
  for (char32_t part : Expanded(c, language)) {
    AppendCodePoint(out, begun ? part : UpperCase(part));
    begun |= part != U'ʼ';
  }
}

bool IsDigitOfAnyScript(char32_t c) { return CategoryOf(c) == "Nd"; }

// Scripts that are written without spaces make words of their own.
bool IsWordLetter(char32_t c) {
  const bool unspaced = (c >= 0x3000 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7FF) || (c >= 0x20000 && c <= 0x3FFFF);
  return !unspaced && (CategoryOf(c)[0] == 'L' || CategoryOf(c) == "Nl");
}

// Whether a character that is neither a letter nor a digit leaves its word unbroken, by Unicode's annex 29.
bool JoinsWord(char32_t before, char32_t c, char32_t after) {
  if (IsAmong(CategoryOf(c), "Mn Mc Me Cf Pc")) return c != 0x200B;
  if (IsWordLetter(before) && IsWordLetter(after)) return IsOneOf(c, U"'.·‘’");
  return IsDigitOfAnyScript(before) && IsDigitOfAnyScript(after) && IsOneOf(c, U"'.,;‘’");
}

}  // namespace

std::string LowerCaseIn(Text language, Text given) {
  const Characters text = Decode(given, language);
  std::string result;
  Pace pace;
  for (size_t at = 0; at < text.size(); at++, pace.Step()) AppendLower(result, text, at, language);
  return result;
}

std::string UpperCaseIn(Text language, Text given) {
  std::string result;
  Pace pace;
  for (char32_t c : Decode(given, language)) {
    if (language == "el" && IsGreek(c)) Fail("0A000", "upper of Greek letters under a Greek collation is not supported");
    for (char32_t part : Expanded(c, language)) AppendCodePoint(result, UpperCase(part));
    pace.Step();
  }
  return result;
}

std::string TitleCaseIn(Text language, Text given) {
  const Characters text = Decode(given, language);
  std::string result;
  Pace pace;
  bool in_word = false;
  char32_t last = ' ';
  for (size_t at = 0; at < text.size(); at++, pace.Step()) {
    const char32_t c = text[at];
    const bool is_part = IsWordLetter(c) || IsDigitOfAnyScript(c);
    if (is_part && !in_word) {
      AppendTitle(result, c, language);
      if (language == "nl" && LowerCase(c) == 'i' && LowerCase(text[at + 1]) == 'j') result += 'J', at++;
    } else {
      AppendLower(result, text, at, language);
    }
    in_word = is_part || (in_word && JoinsWord(last, c, text[at + 1]));
    if (CategoryOf(c)[0] != 'M') last = c;
  }
  return result;
}

}  // namespace colonnade::pg
