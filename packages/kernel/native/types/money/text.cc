#include "types/money/text.h"

#include "functions/numbers/decimal.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

constexpr Text kUnits[] = {"zero",     "one",     "two",     "three",     "four",     "five",    "six",
                           "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",  "thirteen",
                           "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
constexpr Text kTens[] = {"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"};
constexpr Text kThousands[] = {"", " thousand ", " million ", " billion ", " trillion ", " quadrillion "};

std::string Words(int below_thousand) {
  const int hundreds = below_thousand / 100, rest = below_thousand % 100;
  if (hundreds > 0)
    return Concat({kUnits[hundreds], " hundred", rest == 0 ? "" : (rest < 20 ? " and " : " ") + Words(rest)});
  if (rest < 20) return std::string(kUnits[rest]);
  return Concat({kTens[rest / 10 - 2], rest % 10 == 0 ? "" : " " + Words(rest % 10)});
}

void SkipSymbol(Cursor &cursor) {
  cursor.TakeWhile(IsSpace);
  cursor.Take('$');
  cursor.TakeWhile(IsSpace);
}

}  // namespace

int64_t ReadMoney(Text text) {
  Cursor cursor{text};
  SkipSymbol(cursor);
  bool negative = cursor.Take('(') || cursor.TakeSign();
  SkipSymbol(cursor);
  int128 cents = 0;
  auto take_digits = [&](size_t most) {
    size_t count = 0;
    while (cursor.TakeWhile([](char c) { return c == ','; }), count < most && IsDigit(cursor.Peek())) {
      cents = std::min(10 * cents + (text[cursor.at++] - '0'), int128{1} << 64);
      count++;
    }
    return count;
  };
  take_digits(Text::npos);
  const size_t places = cursor.Take('.') ? take_digits(2) : 0;
  const Text beyond = cursor.TakeWhile(IsDigit);
  cents = cents * kPowersOfTen[2 - places] + (!beyond.empty() && beyond[0] >= '5');
  negative |= Contains(cursor.TakeWhile([](char c) { return IsSpace(c) || Contains(")+-$", c); }), '-');
  if (negative) cents = -cents;
  if (cents != int64_t(cents)) Fail("22003", Concat({"value \"", text, "\" is out of range for type money"}));
  if (!cursor.Done()) FailSyntax("money", text);
  return cents;
}

std::string MoneyText(int64_t cents) {
  std::string digits = ToString({int128(Magnitude(cents)), 2});
  for (int at = digits.size() - 6; at > 0; at -= 3) digits.insert(at, 1, ',');
  return (cents < 0 ? "-$" : "$") + digits;
}

std::string MoneyWords(int64_t cents) {
  const uint64_t dollars = Magnitude(cents) / 100, change = Magnitude(cents) % 100;
  std::string text = dollars == 0 ? "zero" : "";
  for (uint64_t rest = dollars, place = 0; rest > 0; rest /= 1000, place++) {
    if (rest % 1000 > 0) text = Concat({Words(rest % 1000), kThousands[place], text});
  }
  text = Concat({cents < 0 ? "minus " : "", text, dollars == 1 ? " dollar and " : " dollars and ", Words(change),
                 change == 1 ? " cent" : " cents"});
  text[0] = ToUpper(text[0]);
  return text;
}

}  // namespace colonnade::pg
