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

// Fills `%[position$][-][width]type`.
class Formatter {
 public:
  Formatter(Text format, const List<Text> &arguments) : cursor_{format}, arguments_(arguments) {}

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
    Cursor ahead = cursor_;
    Text position = ahead.TakeWhile(IsDigit);
    if (!position.empty() && ahead.Take('$')) cursor_ = ahead, next_ = DigitsValue(position) - 1;
    bool left = !cursor_.TakeWhile([](char c) { return c == '-'; }).empty();
    int64_t width = DigitsValue(cursor_.TakeWhile(IsDigit));
    CheckSize(width);
    std::string text = Argument();
    return text.insert(left ? text.size() : 0, std::max<int64_t>(0, width - CountCharacters(text)), ' ');
  }

  std::string Argument() {
    const char type = cursor_.Peek();
    if (type == 'I' || type == '*') Fail("0A000", "%I and * are not supported in format()");
    if (!cursor_.Take('s') && !cursor_.Take('L')) FailOn("22023", "unrecognized format() type specifier", cursor_.text);
    if (next_ >= arguments_.size()) Fail("22023", "too few arguments for format()");
    auto value = arguments_[next_++];
    return type == 's' ? std::string(value.value_or("")) : value ? QuoteLiteral(*value) : "NULL";
  }

  Cursor cursor_;
  const List<Text> &arguments_;
  size_t next_ = 0;
};

}  // namespace

void AddQuoting(Registry &registry) {
  registry.Add("pg_quote_literal", QuoteLiteral);
  registry.Add("pg_format",
               [](Text format, const List<Text> &arguments) { return Formatter(format, arguments).Run(); });
}

}  // namespace colonnade::pg
