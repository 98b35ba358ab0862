#include "types/jsonpath/tokens.h"

namespace colonnade::pg::jsonpath {
namespace {

bool IsBlank(char c) { return Contains(" \t\n\r\f", c); }
bool IsInWord(char c) { return c != 0 && !IsBlank(c) && !Contains("?%$.[]{}()|&!=<>@#,*:-+/\\\"", c); }

char32_t TakeHex(Cursor &cursor, int least, int most) {
  char32_t code = 0;
  int count = 0;
  for (; count < most && HexValue(cursor.Peek()) >= 0; count++, cursor.at++) code = 16 * code + HexValue(cursor.Peek());
  if (count < least) FailPath("invalid escape sequence");
  return code;
}

char32_t TakeCodeUnit(Cursor &cursor) {
  if (!cursor.Take('{')) return TakeHex(cursor, 4, 4);
  const char32_t code = TakeHex(cursor, 1, 6);
  if (!cursor.Take('}')) FailPath("invalid escape sequence");
  return code;
}

char32_t TakeCodePoint(Cursor &cursor) {
  const char32_t code = TakeCodeUnit(cursor);
  if (code > 0x10FFFF) FailPath("invalid Unicode code point");
  if (code >> 11 != 0xD800 >> 11) return code;
  const char32_t low = code < 0xDC00 && cursor.Take("\\u") ? TakeCodeUnit(cursor) : 0;
  if (low >> 10 != 0xDC00 >> 10)
    Fail("22P02", "invalid input syntax for type jsonpath: a Unicode surrogate lacks its pair");
  return 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
}

// After a backslash.
void TakeEscape(Cursor &cursor, std::string &text) {
  if (cursor.Done() || cursor.Peek() == '\n') FailPath("unexpected end after backslash");
  const char letter = cursor.text[cursor.at++];
  if (letter == 'u' || letter == 'x') {
    const char32_t code = letter == 'u' ? TakeCodePoint(cursor) : TakeHex(cursor, 2, 2);
    if (code == 0) Fail("22P05", "unsupported Unicode escape sequence: \\u0000 cannot be converted to text");
    return AppendCodePoint(text, code);
  }
  const size_t known = Text("bfnrtv").find(letter);
  text += known == Text::npos ? letter : "\b\f\n\r\t\v"[known];
}

template <class Test>
std::string TakeEscaped(Cursor &cursor, Test is_plain) {
  std::string text;
  while (text += cursor.TakeWhile(is_plain), cursor.Take('\\')) TakeEscape(cursor, text);
  return text;
}

// After the opening quote.
std::string TakeString(Cursor &cursor) {
  const std::string text = TakeEscaped(cursor, [](char c) { return c != '"' && c != '\\'; });
  if (!cursor.Take('"')) FailPath("unexpected end of quoted string");
  return text;
}

std::string TakeNumber(Cursor &cursor) {
  const size_t start = cursor.at;
  if (!cursor.Take('0')) cursor.TakeWhile(IsDigit);
  if (cursor.Take('.')) cursor.TakeWhile(IsDigit);
  if (cursor.Take('e') || cursor.Take('E')) {
    cursor.TakeSign();
    if (cursor.TakeWhile(IsDigit).empty()) FailPath("invalid numeric literal");
  }
  if (IsInWord(cursor.Peek())) FailPath("trailing junk after numeric literal");
  return std::string(cursor.Since(start));
}

void SkipBlanks(Cursor &cursor) {
  while (cursor.TakeWhile(IsBlank), cursor.Take("/*")) {
    const size_t end = cursor.text.find("*/", cursor.at);
    if (end == Text::npos) FailPath("unexpected end of comment");
    cursor.at = end + 2;
  }
}

}  // namespace

Token NextToken(Cursor &cursor) {
  SkipBlanks(cursor);
  if (cursor.Done()) return {};
  if (cursor.Take('"')) return {Token::kString, TakeString(cursor)};
  if (cursor.Take("$\"")) return {Token::kVariable, TakeString(cursor)};
  if (IsInWord(cursor.Peek(1)) && cursor.Take('$')) return {Token::kVariable, std::string(cursor.TakeWhile(IsInWord))};
  if (IsDigit(cursor.Peek(cursor.Peek() == '.'))) return {Token::kNumber, TakeNumber(cursor)};
  if (IsInWord(cursor.Peek()) || cursor.Peek() == '\\') return {Token::kWord, TakeEscaped(cursor, IsInWord)};
  if (cursor.Take("<>")) return {Token::kSymbol, "!="};
  for (const char *symbol : {"&&", "||", "**", "<=", "==", "!=", ">="}) {
    if (cursor.Take(symbol)) return {Token::kSymbol, symbol};
  }
  return {Token::kSymbol, std::string(1, cursor.text[cursor.at++])};
}

void FailPath(Text problem) { Fail("42601", Concat({problem, " in jsonpath input"})); }

}  // namespace colonnade::pg::jsonpath
