// The default dictionary of PostgreSQL's unaccent, for Latin and Greek letters and common punctuation.
#include <unordered_map>

#include "duckdb/utf8proc.h"
#include "functions/text/characters.h"
#include "functions/text/unaccent.h"

namespace colonnade::pg {
namespace {

// Each is a character that is no letter with marks on it, and then its spelling.
constexpr Text kSpellings =
    "ÆAE æae ÐD ðd ØO øo ÞTH þth ßss ẞSS ĐD đd ĦH ħh ıi ĲIJ ĳij ĸq ĿL ŀl ŁL łl ŉ'n ŊN ŋn ŒOE œoe ŦT ŧt ſs ƒf ЁЕ ёе "
    "ﬀff ﬁfi ﬂfl ﬃffi ﬄffl ¡! ¿? ©(C) ®(R) «<< »>> ‹< ›> ±+/- ×* ÷/ −- \u00ad- ‐- ‑- ‒- –- —- ―- ‘' ’' ‚, ‛' "
    "“\" ”\" „,, ‟\" …... ′' ″\" ‼!! ⁇?? ⁈?! ⁉!? ¼1/4 ½1/2 ¾3/4 ￩<- ￫-> №No ₹Rs ₺TL 、, 。.";

// The dictionary respells more of the characters in these ranges, by no rule that could be computed.
constexpr std::pair<char32_t, char32_t> kUnknown[] = {
    {0x180, 0x2DC},   {0x1D00, 0x1D99},  {0x1E9A, 0x1E9D}, {0x1EFA, 0x1EFF}, {0x2016, 0x2016}, {0x2024, 0x2025},
    {0x2044, 0x2046}, {0x204E, 0x204E},  {0x20A0, 0x20A7}, {0x2100, 0x2121}, {0x2124, 0x2189}, {0x2215, 0x2216},
    {0x2223, 0x2225}, {0x226A, 0x226B},  {0x2474, 0x24B5}, {0x2985, 0x2986}, {0x2A74, 0x2A76}, {0x2C60, 0x2C7F},
    {0x3007, 0x300B}, {0x3014, 0x301E},  {0x3371, 0x33DF}, {0xA730, 0xA7AA}, {0xFB05, 0xFB06}, {0xFE10, 0xFE6B},
    {0xFF5F, 0xFF64}, {0x1F100, 0x1F129}};

bool IsAccent(char32_t c) { return (c >= 0x300 && c <= 0x362) || (c >= 0x20DD && c <= 0x20E4 && c != 0x20E1); }

// These are only other codes for a letter that has marks, and the dictionary leaves them.
bool IsDuplicate(Text character) {
  return IsAmong(character,
                 "\u1f71 \u1f73 \u1f75 \u1f77 \u1f79 \u1f7b \u1f7d \u1fbb \u1fc9 \u1fcb \u1fd3 \u1fdb \u1fe3 \u1feb "
                 "\u1ff9 \u1ffb");
}

// The plain Latin or Greek letter that has become this one by marks, or 0.
char32_t BaseLetter(char32_t c) {
  constexpr int32_t kAlpha = U'Α', kOmega = U'ω';
  int32_t parts[4];
  const long count = duckdb::utf8proc_decompose_char(c, parts, 4, duckdb::UTF8PROC_DECOMPOSE, nullptr);
  return count > 1 && count <= 4 && (IsLetter(parts[0]) || (parts[0] >= kAlpha && parts[0] <= kOmega)) ? parts[0] : 0;
}

void AppendPlain(std::string &result, char32_t c, Text character) {
  static const auto spellings = [] {
    std::unordered_map<char32_t, Text> found;
    for (Cursor cursor{kSpellings}; !cursor.Done(); cursor.Take(' ')) {
      const char32_t from = NextCodePoint(cursor.text, cursor.at);
      found[from] = cursor.TakeWhile([](char next) { return next != ' '; });
    }
    return found;
  }();
  if (IsAccent(c)) return;
  if (auto spelling = spellings.find(c); spelling != spellings.end()) return void(result += spelling->second);
  if (c >= U'！' && c <= U'～') return AppendCodePoint(result, c - U'！' + '!');
  if (const char32_t base = c < 0x2000 && !IsDuplicate(character) ? BaseLetter(c) : 0)
    return AppendCodePoint(result, base);
  for (auto [low, high] : kUnknown) {
    if (c >= low && c <= high)
      Fail("0A000", Concat({"unaccent of the character \"", character, "\" is not supported"}));
  }
  result += character;
}

}  // namespace

std::string Unaccent(Text text) {
  std::string result;
  Pace pace;
  for (size_t at = 0; at < text.size(); pace.Step()) {
    const size_t start = at;
    const char32_t c = NextCodePoint(text, at);
    if (c < 128) result += static_cast<char>(c);
    else AppendPlain(result, c, text.substr(start, at - start));
  }
  CheckSize(result.size());
  return result;
}

}  // namespace colonnade::pg
