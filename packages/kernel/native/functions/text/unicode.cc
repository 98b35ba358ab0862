#include "functions/text/unicode.h"

#include "duckdb/utf8proc.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

constexpr char32_t kLastCharacter = 0x10FFFF, kLastCased = 0x1E943, kSharpS = 0xDF;

struct Range {
  char32_t low, high;
};

// utf8proc has only general categories, and these are the exceptions to what those imply.
// A mark is a part of its letter, as a vowel sign is, if it has no combining class. The first two lists hold only for
// marks.
constexpr Range kMarksApart[] = {
    {0x34F, 0x489},     {0xAFD, 0xAFF},     {0xB55, 0xB55},     {0xC04, 0xC04},     {0xE47, 0xE4C},
    {0xE4E, 0xE4E},     {0xECC, 0xECC},     {0xF3E, 0xF3F},     {0x17B4, 0x17B5},   {0x17C9, 0x180F},
    {0x1ABE, 0x1ABE},   {0x1CE1, 0xA672},   {0xABEC, 0xFE0F},   {0x11080, 0x11081}, {0x111C9, 0x111CC},
    {0x11A33, 0x11A33}, {0x11A98, 0x11A98}, {0x16FE4, 0xE01EF},
};
constexpr Range kCombiningLetters[] = {
    {0x345, 0x345},     {0x5B0, 0x657},     {0x659, 0x6DC},     {0x6E1, 0x6E8},     {0x6ED, 0x73F},
    {0x816, 0x817},     {0x81B, 0x82C},     {0x8D4, 0x8DF},     {0x8E3, 0x8E9},     {0x8F0, 0x8FF},
    {0xC55, 0xC56},     {0xE38, 0xE3A},     {0xEB8, 0xEB9},     {0xF71, 0xF80},     {0x108D, 0x108D},
    {0x18A9, 0x18A9},   {0x1A17, 0x1A18},   {0x1ABF, 0x1AC0},   {0x1ACC, 0x1ACE},   {0x1DE7, 0x1DF4},
    {0x2DE0, 0x2DFF},   {0xA674, 0xA67B},   {0xA69E, 0xA69F},   {0xAAB0, 0xAABE},   {0xFB1E, 0xFB1E},
    {0x10376, 0x10A0F}, {0x10D24, 0x10EAC}, {0x11100, 0x11102}, {0x16FF0, 0x1BC9E}, {0x1E000, 0x1E02A},
    {0x1E947, 0x1E947},
};
constexpr Range kEnclosedLetters[] = {
    {0x24B6, 0x24E9},
    {0x1F130, 0x1F149},
    {0x1F150, 0x1F169},
    {0x1F170, 0x1F189},
};
constexpr Range kRaisedSmallLetters[] = {
    {0xAA, 0xAA},     {0xBA, 0xBA},     {0x2B0, 0x2B8},     {0x2C0, 0x2C1},     {0x2E0, 0x2E4},
    {0x37A, 0x37A},   {0x1D2C, 0x1D6A}, {0x1D78, 0x1D78},   {0x1D9B, 0x1DBF},   {0x2071, 0x2071},
    {0x207F, 0x207F}, {0x2090, 0x209C}, {0x2C7C, 0x2C7D},   {0xA69C, 0xA69D},   {0xA770, 0xA770},
    {0xA7F8, 0xA7F9}, {0xAB5C, 0xAB5F}, {0x10780, 0x10780}, {0x10783, 0x107BA},
};

template <size_t N>
bool IsIn(char32_t c, const Range (&ranges)[N]) {
  auto range = std::lower_bound(ranges, ranges + N, c, [](Range range, char32_t c) { return range.high < c; });
  return range != ranges + N && range->low <= c;
}

Text CategoryOf(char32_t c) { return c > kLastCharacter ? "Cn" : Text(duckdb::utf8proc_category_string(c), 2); }

// Digits other than ASCII's count as letters.
bool IsWideLetter(char32_t c) {
  const Text category = CategoryOf(c);
  if (category[0] == 'M')
    return duckdb::utf8proc_get_property(c)->combining_class ? IsIn(c, kCombiningLetters) : !IsIn(c, kMarksApart);
  return category[0] == 'L' || category == "Nd" || category == "Nl" || IsIn(c, kEnclosedLetters);
}

bool IsWideSpace(char32_t c) { return CategoryOf(c)[0] == 'Z' && c != 0xA0 && c != 0x2007 && c != 0x202F; }

// One pass, which the compiler vectorizes, maps the ASCII letters and finds whether there are other characters.
template <char (*kAscii)(char), char32_t (*kAny)(char32_t)>
std::string MapCase(Text text) {
  std::string result(text);
  char bits = 0;
  for (char &c : result) bits |= c, c = kAscii(c);
  if (!(bits & 0x80)) return result;
  result.clear();
  Pace pace;
  for (size_t at = 0; at < text.size(); pace.Step()) AppendCodePoint(result, kAny(NextCodePoint(text, at)));
  return result;
}

}  // namespace

bool IsOfClass(char32_t c, CharacterClass kind) {
  switch (kind) {
    case CharacterClass::kAlpha: return c < 128 ? IsLetter(c) : IsWideLetter(c);
    case CharacterClass::kAlnum: return c < 128 ? IsAlphanumeric(c) : IsWideLetter(c);
    case CharacterClass::kWord: return c == '_' || IsOfClass(c, CharacterClass::kAlnum);
    case CharacterClass::kUpper:
      return LowerCase(c) != c || CategoryOf(c) == "Lu" || (c > 0xFFFF && IsIn(c, kEnclosedLetters));
    case CharacterClass::kLower: return UpperCase(c) != c || CategoryOf(c) == "Ll" || IsIn(c, kRaisedSmallLetters);
    case CharacterClass::kSpace: return c < 128 ? IsSpace(c) : IsWideSpace(c);
    case CharacterClass::kPunct: return IsOfClass(c, CharacterClass::kGraph) && !IsOfClass(c, CharacterClass::kAlnum);
    case CharacterClass::kGraph: return IsOfClass(c, CharacterClass::kPrint) && !IsOfClass(c, CharacterClass::kSpace);
    case CharacterClass::kPrint: return !IsAmong(CategoryOf(c), "Cc Cn Cs Zl Zp");
  }
  return false;
}

char32_t LowerCase(char32_t c) { return c < 128 ? ToLower(c) : c > kLastCased ? c : duckdb::utf8proc_tolower(c); }

// utf8proc gives a sharp s a capital, which Unicode does not.
char32_t UpperCase(char32_t c) {
  return c < 128 ? ToUpper(c) : c > kLastCased || c == kSharpS ? c : duckdb::utf8proc_toupper(c);
}

std::string LowerCase(Text text) { return MapCase<ToLower, LowerCase>(text); }
std::string UpperCase(Text text) { return MapCase<ToUpper, UpperCase>(text); }

const std::vector<char32_t> &CasedCharacters() {
  static const std::vector<char32_t> cased = [] {
    std::vector<char32_t> found;
    for (char32_t c = 0; c <= kLastCased; c++) {
      if (LowerCase(c) != c || UpperCase(c) != c) found.push_back(c);
    }
    return found;
  }();
  return cased;
}

}  // namespace colonnade::pg
