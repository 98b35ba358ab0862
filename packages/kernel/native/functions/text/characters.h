// Characters as the C locale has them: UTF-8, in which only ASCII has classes and case.
#pragma once

#include <string.h>

#include <algorithm>

#include "functions/values.h"

namespace colonnade::pg {

constexpr bool IsDigit(int c) { return c >= '0' && c <= '9'; }
constexpr bool IsUpper(int c) { return c >= 'A' && c <= 'Z'; }
constexpr bool IsLower(int c) { return c >= 'a' && c <= 'z'; }
constexpr bool IsLetter(int c) { return IsUpper(c) || IsLower(c); }
constexpr bool IsAlphanumeric(int c) { return IsLetter(c) || IsDigit(c); }
constexpr bool IsSpace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char ToLower(char c) { return IsUpper(c) ? c + 32 : c; }
constexpr char ToUpper(char c) { return IsLower(c) ? c - 32 : c; }
constexpr bool IsContinuation(char c) { return (c & 0xC0) == 0x80; }

// Negative for what is not a hexadecimal digit.
constexpr int HexValue(char c) {
  return IsDigit(c) ? c - '0' : ToLower(c) >= 'a' && ToLower(c) <= 'f' ? ToLower(c) - 'a' + 10 : -1;
}

inline std::string Lower(Text text) {
  std::string result(text);
  for (char &c : result) c = ToLower(c);
  return result;
}

inline std::string Upper(Text text) {
  std::string result(text);
  for (char &c : result) c = ToUpper(c);
  return result;
}

inline bool StartsWith(Text text, Text prefix) { return text.substr(0, prefix.size()) == prefix; }
inline bool Contains(Text text, char c) { return text.find(c) != Text::npos; }

// In linear time, where the standard search takes the product of the lengths. That is still quicker for a short part.
inline size_t Find(Text text, Text part) {
  if (part.size() <= 16) return text.find(part);
  auto *found = static_cast<const char *>(memmem(text.data(), text.size(), part.data(), part.size()));
  return found ? found - text.data() : Text::npos;
}

// Whether the word is in a list that is separated by spaces.
inline bool IsAmong(Text word, Text words) {
  for (size_t at = 0; at < words.size();) {
    size_t end = std::min(words.find(' ', at), words.size());
    if (words.substr(at, end - at) == word) return true;
    at = end + 1;
  }
  return false;
}

inline Text TrimSpaces(Text text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

inline int64_t CountCharacters(Text text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return !IsContinuation(c); });
}

// The offset of the character `count` after the one at `at`, or the end.
inline size_t Advance(Text text, size_t at, int64_t count = 1) {
  for (; count > 0 && at < text.size(); count--) {
    do at++;
    while (at < text.size() && IsContinuation(text[at]));
  }
  return at;
}

inline Text CharacterAt(Text text, size_t at) { return text.substr(at, Advance(text, at) - at); }

// Reads a code point, and moves past it.
inline char32_t NextCodePoint(Text text, size_t &at) {
  char32_t code = static_cast<unsigned char>(text[at++]);
  if (code < 0x80) return code;
  code &= code >= 0xF0 ? 0x07 : code >= 0xE0 ? 0x0F : 0x1F;
  while (at < text.size() && IsContinuation(text[at])) code = code << 6 | (text[at++] & 0x3F);
  return code;
}

inline void AppendCodePoint(std::string &text, char32_t code) {
  int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(more == 0 ? code : (0xFF80 >> more) | code >> 6 * more);
  while (more-- > 0) text += static_cast<char>(0x80 | (code >> 6 * more & 0x3F));
}

// A position in text that is being parsed. Past the end it reads zeros, which text never holds.
// Taking from it heeds cancellation, and so does every loop that takes.
struct Cursor {
  Text text;
  size_t at = 0;
  Pace pace = {};

  bool Done() const { return at >= text.size(); }
  char Peek(size_t ahead = 0) const { return at + ahead < text.size() ? text[at + ahead] : 0; }
  Text Rest() const { return text.substr(std::min(at, text.size())); }
  Text Since(size_t start) const { return text.substr(start, at - start); }
  bool Take(char c) { return pace.Step(), !Done() && text[at] == c && ++at; }
  bool Take(Text prefix) { return StartsWith(Rest(), prefix) && (at += prefix.size(), true); }

  // Takes an optional sign, and tells whether it was a minus.
  bool TakeSign() { return !Take('+') && Take('-'); }

  template <class Test>
  Text TakeWhile(Test test) {
    pace.Step();
    size_t start = at;
    while (!Done() && test(text[at])) at++;
    return Since(start);
  }
};

// The value of some digits. It stops growing at 10^18, which every caller finds too large.
inline int64_t DigitsValue(Text digits) {
  int64_t value = 0;
  for (char c : digits) value = value >= 100'000'000'000'000'000 ? 1'000'000'000'000'000'000 : value * 10 + (c - '0');
  return value;
}

}  // namespace colonnade::pg
