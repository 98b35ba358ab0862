#include "functions/json/scanner.h"

#include <cstdlib>

#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

constexpr Text kEscapes = "\"\\bfnrt/";
constexpr Text kEscaped = "\"\\\b\f\n\r\t/";

class Scanner : public Cursor {
 public:
  explicit Scanner(Text json) : Cursor{json} {}

  void SkipSpace() {
    TakeWhile([](char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; });
  }
  bool TakeToken(char c) { return SkipSpace(), Take(c); }

  void Expect(bool found) const {
    if (!found) FailSyntax("json", text);
  }

  Text Key() {
    SkipSpace();
    const size_t start = at;
    String();
    Text key = Since(start);
    Expect(TakeToken(':'));
    return key;
  }

  // Keeps its own stack of the brackets to close, so that no nesting is too deep.
  Text Value() {
    SkipSpace();
    const size_t start = at;
    std::string open;
    do {
      const char closer = TakeToken('{') ? '}' : Take('[') ? ']' : 0;
      if (closer != 0 && !TakeToken(closer)) {
        open += closer;
      } else {
        if (closer == 0) Scalar();
        while (!open.empty() && TakeToken(open.back())) open.pop_back();
        Expect(open.empty() || Take(','));
      }
      if (!open.empty() && open.back() == '}') Key();
    } while (!open.empty());
    return Since(start);
  }

  char32_t CodeUnit() {
    char32_t unit = 0;
    for (int count = 0; count < 4; count++, at++) {
      Expect(HexValue(Peek()) >= 0);
      unit = unit * 16 + HexValue(Peek());
    }
    return unit;
  }

 private:
  void Scalar() {
    if (Peek() == '"') return String();
    if (Take("true") || Take("false") || Take("null")) return;
    Take('-');
    Expect(Take('0') || !TakeWhile(IsDigit).empty());
    if (Take('.')) Expect(!TakeWhile(IsDigit).empty());
    if (Take('e') || Take('E')) TakeSign(), Expect(!TakeWhile(IsDigit).empty());
  }

  void String() {
    Expect(Take('"'));
    while (TakeWhile([](unsigned char c) { return c != '"' && c != '\\' && c >= ' '; }), !Take('"')) {
      Expect(Take('\\'));
      if (Take('u')) CodeUnit();
      else Expect(Contains(kEscapes, Peek())), at++;
    }
  }
};

}  // namespace

void CheckJson(Text text) {
  Scanner scanner(text);
  scanner.Value();
  scanner.SkipSpace();
  scanner.Expect(scanner.Done());
}

char JsonKind(Text json) { return Cursor{TrimSpaces(json)}.Peek(); }

std::vector<JsonMember> JsonMembers(Text json) {
  Scanner scanner(json);
  const bool object = scanner.TakeToken('{');
  std::vector<JsonMember> members;
  if ((!object && !scanner.Take('[')) || scanner.TakeToken(object ? '}' : ']')) return members;
  do members.push_back({object ? scanner.Key() : "", scanner.Value()});
  while (scanner.TakeToken(','));
  return members;
}

std::optional<int32_t> JsonIndex(Text step) {
  std::string text(step);
  char *end = nullptr;
  long index = std::strtol(text.c_str(), &end, 10);
  if (end == text.c_str() || *end || index != static_cast<int32_t>(index)) return std::nullopt;
  return index;
}

std::string UnquoteJson(Text string) {
  Scanner scanner(string.substr(1, string.size() - 2));
  std::string text;
  while (text += scanner.TakeWhile([](char c) { return c != '\\'; }), scanner.Take('\\')) {
    if (!scanner.Take('u')) {
      text += kEscaped.at(kEscapes.find(scanner.Peek()));
      scanner.at++;
      continue;
    }
    char32_t code = scanner.CodeUnit();
    if (code == 0) Fail("22P05", "unsupported Unicode escape sequence: \\u0000 cannot be converted to text");
    if (code >> 11 == 0xD800 >> 11) {
      char32_t low = scanner.Take("\\u") ? scanner.CodeUnit() : 0;
      scanner.Expect(code < 0xDC00 && low >> 10 == 0xDC00 >> 10);
      code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
    }
    AppendCodePoint(text, code);
  }
  return text;
}

std::string QuoteJson(Text text) {
  std::string string = "\"";
  Pace pace;
  for (unsigned char c : text) {
    pace.Step();
    if (c >= ' ' && c != '"' && c != '\\') string += c;
    else if (size_t known = kEscaped.find(c); known != Text::npos) string.append({'\\', kEscapes[known]});
    else string.append("\\u00").append({char('0' + c / 16), "0123456789abcdef"[c % 16]});
  }
  return string + '"';
}

}  // namespace colonnade::pg
