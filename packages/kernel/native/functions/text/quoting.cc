#include "functions/groups.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

std::string QuoteLiteral(Text text) {
  std::string quoted = Contains(text, '\\') ? "E'" : "'";
  Pace pace;
  for (char c : text) pace.Step(), quoted.append(c == '\'' || c == '\\' ? 2 : 1, c);
  return quoted + "'";
}

// `keywords` are those that need quotes, separated by spaces.
std::string QuoteName(Text name, Text keywords) {
  auto is_plain = [](char c) { return IsLower(c) || IsDigit(c) || c == '_'; };
  if (!name.empty() && !IsDigit(name[0]) && std::all_of(name.begin(), name.end(), is_plain) && !IsAmong(name, keywords))
    return std::string(name);
  std::string quoted = "\"";
  Pace pace;
  for (char c : name) pace.Step(), quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

// Fills `%[position$][-][width | * | *position$]type`.
class Formatter {
 public:
  Formatter(Text format, const List<Text> &arguments, Text keywords)
      : cursor_{format}, arguments_(arguments), keywords_(keywords) {}

  std::string Run() {
    std::string result;
    while (result += cursor_.TakeWhile([](char c) { return c != '%'; }), cursor_.Take('%')) {
      result += cursor_.Take('%') ? "%" : Conversion();
      CheckSize(result.size());
    }
    return result;
  }

 private:
  std::string Conversion() {
    const int64_t position = Position();
    const bool left = !cursor_.TakeWhile([](char c) { return c == '-'; }).empty(), indirect = cursor_.Take('*');
    int64_t width = indirect ? Position() : InRange(cursor_.TakeWhile(IsDigit));
    const char type = cursor_.Peek();
    if (!cursor_.Take('s') && !cursor_.Take('I') && !cursor_.Take('L'))
      FailOn("22023", "unrecognized format() type specifier", cursor_.text);
    if (indirect) width = WidthOf(Argument(width).value_or("0"));
    std::string text = Written(Argument(position), type);
    CheckSize(std::abs(width));
    const int64_t missing = std::max<int64_t>(0, std::abs(width) - CountCharacters(text));
    return text.insert(left || width < 0 ? text.size() : 0, missing, ' ');
  }

  static int64_t InRange(Text digits) {
    if (DigitsValue(digits) > INT32_MAX) Fail("22003", "number is out of range");
    return DigitsValue(digits);
  }

  static int64_t WidthOf(Text text) {
    Cursor cursor{TrimSpaces(text)};
    const bool negative = cursor.TakeSign();
    const Text digits = cursor.TakeWhile(IsDigit);
    if (digits.empty() || !cursor.Done()) FailSyntax("integer", text);
    return negative ? -InRange(digits) : InRange(digits);
  }

  // 0 if none is written.
  int64_t Position() {
    Cursor ahead = cursor_;
    const Text digits = ahead.TakeWhile(IsDigit);
    if (digits.empty() || !ahead.Take('$')) return 0;
    if (InRange(digits) == 0) Fail("22023", "format specifies argument 0, but arguments are numbered from 1");
    cursor_ = ahead;
    return DigitsValue(digits);
  }

  std::optional<Text> Argument(int64_t position) {
    if (position > 0) next_ = position - 1;
    if (next_ >= arguments_.size()) Fail("22023", "too few arguments for format()");
    return arguments_[next_++];
  }

  std::string Written(std::optional<Text> value, char type) const {
    if (type == 's') return std::string(value.value_or(""));
    if (type == 'L') return value ? QuoteLiteral(*value) : "NULL";
    if (!value) Fail("22004", "null values cannot be formatted as an SQL identifier");
    return QuoteName(*value, keywords_);
  }

  Cursor cursor_;
  const List<Text> &arguments_;
  Text keywords_;
  size_t next_ = 0;
};

// Empty if there is none here.
std::string TakeName(Cursor &cursor) {
  auto is_part = [](char c) { return IsAlphanumeric(c) || c == '_' || c == '$' || (c & 0x80); };
  if (IsDigit(cursor.Peek()) || cursor.Peek() == '$') return "";
  if (!cursor.Take('"')) return Lower(cursor.TakeWhile(is_part));
  for (std::string name;; name += '"') {
    name += cursor.TakeWhile([](char c) { return c != '"'; });
    if (!cursor.Take('"')) return "";
    if (!cursor.Take('"')) return name;
  }
}

std::vector<std::string> ParseIdent(Text text, bool strict) {
  auto is_space = [](char c) { return IsSpace(c) && c != '\v'; };
  std::vector<std::string> names;
  Cursor cursor{text};
  do {
    cursor.TakeWhile(is_space);
    names.push_back(TakeName(cursor));
    cursor.TakeWhile(is_space);
  } while (!names.back().empty() && cursor.Take('.'));
  if (names.back().empty() || (strict && !cursor.Done())) FailOn("22023", "string is not a valid identifier", text);
  return names;
}

// After the backslash.
char32_t TakeEscape(Cursor &cursor) {
  const int count = cursor.Take('+') ? 6 : cursor.Take('U') ? 8 : (cursor.Take('u'), 4);
  char32_t code = 0;
  for (int taken = 0; taken < count; taken++, cursor.at++) {
    if (HexValue(cursor.Peek()) < 0) Fail("42601", "invalid Unicode escape");
    code = code << 4 | HexValue(cursor.Peek());
  }
  if (code == 0 || code > 0x10FFFF) Fail("22023", "invalid Unicode code point");
  return code;
}

std::string Unistr(Text text) {
  std::string result;
  for (Cursor cursor{text}; result += cursor.TakeWhile([](char c) { return c != '\\'; }), cursor.Take('\\');) {
    char32_t code = cursor.Take('\\') ? '\\' : TakeEscape(cursor);
    if (code >= 0xD800 && code <= 0xDFFF) {
      const char32_t second = code < 0xDC00 && cursor.Take('\\') ? TakeEscape(cursor) : 0;
      if (second < 0xDC00 || second > 0xDFFF) Fail("42601", "invalid Unicode surrogate pair");
      code = 0x10000 + ((code & 0x3FF) << 10 | (second & 0x3FF));
    }
    AppendCodePoint(result, code);
  }
  return result;
}

}  // namespace

void AddQuoting(Registry &registry) {
  registry.Add("pg_quote_literal", QuoteLiteral);
  registry.Add("pg_format", [](Text format, const List<Text> &arguments, Text keywords) {
    return Formatter(format, arguments, keywords).Run();
  });
  registry.Add("pg_parse_ident", ParseIdent);
  registry.Add("pg_unistr", Unistr);
}

}  // namespace colonnade::pg
