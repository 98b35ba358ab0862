// to_char for numbers, and to_number, in the C locale.
#include <cmath>

#include "functions/binding/number.h"
#include "functions/formats/time_pattern.h"
#include "functions/groups.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

constexpr size_t kMaxPatternBytes = 1000;

enum Mark {
  kLiteral,
  kDigit,
  kPoint,
  kComma,
  kCurrency,
  kSign,
  kMinus,
  kPlus,
  kEitherSign,
  kBrackets,
  kOrdinal,
  kFill,
  kRefused
};

constexpr std::pair<Text, Mark> kKeywords[] = {
    {"9", kDigit},   {"0", kDigit},     {".", kPoint},       {"D", kPoint},   {",", kComma},
    {"G", kComma},   {"L", kCurrency},  {"SG", kEitherSign}, {"S", kSign},    {"MI", kMinus},
    {"PL", kPlus},   {"PR", kBrackets}, {"TH", kOrdinal},    {"FM", kFill},   {"EEEE", kRefused},
    {"V", kRefused}, {"RN", kRefused},  {"B", kRefused},     {"C", kRefused},
};

struct NumberPattern : ParsedFromText {
  std::vector<std::pair<Mark, Text>> items;
  // The digits before and after the point, as 9s and 0s.
  std::string whole, fraction;

  explicit NumberPattern(Text text) {
    if (text.size() > kMaxPatternBytes) Fail("54000", "a number's format is limited to 1000 bytes");
    bool quoted = false;
    for (Cursor cursor{text}; !cursor.Done();) {
      if (cursor.Take('"')) quoted = !quoted;
      else if (quoted || !TakeKeyword(cursor)) TakeLiteral(cursor, quoted);
    }
    if (Has(kSign) + Has(kBrackets) + (Has(kMinus) || Has(kPlus) || Has(kEitherSign)) > 1)
      FailOn("42601", "signs of two kinds in a format", text);
  }

  bool Has(Mark mark) const { return marks_ >> mark & 1; }

 private:
  bool TakeKeyword(Cursor &cursor) {
    const size_t start = cursor.at;
    for (auto [name, mark] : kKeywords) {
      if (!cursor.Take(name) && !cursor.Take(Lower(name))) continue;
      if (mark == kRefused) Fail("0A000", Concat({name, " is not supported in a number's format"}));
      if (((mark == kPoint || mark == kSign) && Has(mark)) || (mark == kDigit && Has(kBrackets)))
        FailOn("42601", Concat({"misplaced ", name, " in a format"}), cursor.text);
      if (mark == kDigit) (Has(kPoint) ? fraction : whole) += name;
      marks_ |= 1 << mark;
      items.emplace_back(mark, cursor.Since(start));
      return true;
    }
    return false;
  }

  void TakeLiteral(Cursor &cursor, bool quoted) {
    if (quoted ? cursor.Peek(1) != 0 : cursor.Peek(1) == '"') cursor.Take('\\');
    items.emplace_back(kLiteral, CharacterAt(cursor.text, cursor.at));
    cursor.at = Advance(cursor.text, cursor.at);
  }

  unsigned marks_ = 0;
};

// What the pattern's digits and point show, one character each. A space is a place that the number does not reach.
std::string Places(Text whole, Text fraction, const NumberPattern &pattern) {
  const size_t width = pattern.whole.size();
  if (whole.size() > width) {
    std::string places = std::string(width, '#').append(pattern.Has(kPoint), '.').append(fraction.size(), '#');
    return places.append(pattern.fraction.size() - fraction.size(), ' ');
  }
  const size_t first_zero = std::min(pattern.whole.find('0'), width);
  std::string places = std::string(first_zero, ' ').append(width - first_zero, '0'), decimals(fraction);
  if (pattern.Has(kFill))
    decimals.resize(
        std::min(decimals.size(), std::max(decimals.find_last_not_of('0') + 1, pattern.fraction.rfind('0') + 1)));
  if (whole != "0" || decimals.empty()) places.replace(width - whole.size(), whole.size(), whole);
  if (pattern.Has(kPoint)) places.append(".").append(decimals).append(pattern.fraction.size() - decimals.size(), ' ');
  return places;
}

// Takes the digits of the number, already rounded to the pattern. The text ends where they run out.
std::string WriteNumber(Text digits, const NumberPattern &pattern) {
  Cursor number{digits};
  const bool negative = number.TakeSign(), fill = pattern.Has(kFill);
  const Text whole = number.TakeWhile(IsAlphanumeric), fraction = number.Take('.') ? number.Rest() : "";
  const std::string places = Places(whole, fraction, pattern);
  const Text blank = fill ? "" : " ", sign = negative ? "-" : "+";

  // The signs that cling to the digits.
  Text before = negative ? "-" : blank, after;
  if (pattern.Has(kMinus) || pattern.Has(kEitherSign)) before = "";
  if (pattern.Has(kBrackets)) before = negative ? "<" : blank, after = negative ? ">" : blank;
  if (pattern.Has(kSign)) {
    auto marked =
        std::find_if(pattern.items.begin(), pattern.items.end(), [](auto item) { return item.first == kSign; });
    const bool leads = std::any_of(marked, pattern.items.end(), [](auto item) { return item.first == kDigit; });
    before = leads ? sign : "", after = leads ? "" : sign;
  }

  std::string text;
  size_t place = 0;
  const size_t first = places.find_first_not_of(' '), last = places.find_last_not_of(' ');
  for (auto [mark, written] : pattern.items) {
    switch (mark) {
      case kDigit:
      case kPoint:
        if (mark == kPoint && fraction.empty() && whole.size() <= pattern.whole.size()) return text;
        if (place > pattern.whole.size() + fraction.size() && (!fill || written == "0")) return text;
        if (place == first) text += before;
        text += places[place] != ' ' ? Text(&places[place], 1) : place < first ? blank : "";
        if (place++ == last) text += after;
        break;
      case kComma:
        text += place > first && place <= last + 1 && !Contains(" .", places[place - 1])
                    ? ","
                    : blank;
        break;
      case kCurrency: text += ' '; break;
      case kMinus: text += negative ? sign : blank; break;
      case kPlus: text += negative ? blank : sign; break;
      case kEitherSign: text += sign; break;
      case kOrdinal:
        text += negative || pattern.Has(kPoint) || Contains(places, '#') ? "" : OrdinalSuffix(whole, written == "TH");
        break;
      case kLiteral: text += written; break;
      default: break;
    }
  }
  return text;
}

// Its name stands where the whole digits would. If that does not fit, `places` after the point are filled too.
std::string WriteSpecial(double value, size_t places, const NumberPattern &pattern) {
  if (pattern.Has(kOrdinal)) Fail("0A000", "TH is not supported for NaN or infinity");
  const Text name = std::isnan(value) ? "NaN" : "Infinity";
  const std::string fraction(name.size() > pattern.whole.size() ? places : 0, '0');
  return WriteNumber(Concat({value < 0 ? "-" : "", name, ".", fraction}), pattern);
}

std::string WriteDecimal(Number value, const NumberPattern &pattern) {
  if (!value.IsFinite()) return WriteSpecial(value.special, pattern.fraction.size(), pattern);
  return WriteNumber(BigDecimal(value.finite).Rescaled(pattern.fraction.size()).ToString(), pattern);
}

// Places beyond the digits that a float is good for are left out.
template <class Float>
std::string WriteFloat(Float value, const NumberPattern &pattern) {
  constexpr int kDigits = sizeof(Float) == 4 ? 6 : 15;
  if (!std::isfinite(value))
    return WriteSpecial(value, std::clamp<int>(kDigits - (std::isnan(value) ? 3 : 8), 0, pattern.fraction.size()), pattern);
  char digits[400];
  const int spare = kDigits - std::snprintf(digits, sizeof digits, "%.0f", std::abs(value));
  std::snprintf(digits, sizeof digits, "%.*f", std::clamp<int>(spare, 0, pattern.fraction.size()), value);
  return WriteNumber(digits, pattern);
}

// Each place of the pattern reads one character, whatever it is, after at most one space.
std::optional<Numeric> ReadNumber(Text text, const NumberPattern &pattern) {
  if (pattern.items.empty()) return std::nullopt;
  Cursor cursor{text};
  std::string digits;
  bool negative = false;
  auto is_data = [](char c) { return IsDigit(c) || Contains(".,+-", c); };
  for (auto [mark, written] : pattern.items) {
    if (mark == kDigit || mark == kPoint) {
      cursor.Take(' ');
      if (digits.empty()) negative |= cursor.TakeSign() || (pattern.Has(kBrackets) && cursor.Take('<'));
      const size_t point = digits.find('.');
      const char c = cursor.Peek();
      if (point == Text::npos ? IsDigit(c) || (c == '.' && pattern.Has(kPoint))
                              : IsDigit(c) && digits.size() - point <= pattern.fraction.size())
        digits += c;
      if (!IsDigit(c) && (pattern.Has(kMinus) || pattern.Has(kPlus) || pattern.Has(kEitherSign))) negative |= c == '-';
      cursor.at++;
      if (pattern.Has(kSign) && !digits.empty()) negative |= cursor.TakeSign();
    } else if (mark == kComma) {
      cursor.Take(',');
    } else if (mark == kLiteral) {
      cursor.at = Advance(text, cursor.at);
    } else if (mark == kCurrency || mark == kMinus || mark == kPlus || mark == kEitherSign) {
      if (mark != kCurrency && Contains("+-", cursor.Peek())) negative |= cursor.TakeSign();
      else if (!is_data(cursor.Peek())) cursor.at = Advance(text, cursor.at);
    }
  }
  if (digits.empty() || digits == ".") FailSyntax("numeric", text);
  return EncodeExactly(BigDecimal::Parse(negative ? "-" + digits : digits));
}

// A unit is kept until it would take five digits. Sizes are counted in halves, so that each is rounded only once.
std::string SizeText(Decimal bytes) {
  auto below = [](const BigDecimal &size, int limit) {
    return ((size.Sign() < 0 ? -size : size) - Decimal{limit, 0}).Sign() < 0;
  };
  if (below(bytes, 10240)) return ToString(bytes) + " bytes";
  BigDecimal halves = BigDecimal(bytes).DividedBy(Decimal{512, 0}, 0, Rounding::kTowardZero);
  Text units = "kMGTP";
  for (; units.size() > 1 && !below(halves, 20479); units.remove_prefix(1)) {
    halves = halves.DividedBy(Decimal{1024, 0}, 0, Rounding::kTowardZero);
  }
  return Concat({halves.DividedBy(Decimal{2, 0}, 0).ToString(), " ", units.substr(0, 1), "B"});
}

}  // namespace

void AddNumberFormats(Registry &registry) {
  registry.Add("pg_size_text", SizeText);
  registry.Add("pg_number_to_char", WriteDecimal);
  registry.Add("pg_to_char", &WriteFloat<float>);
  registry.Add("pg_to_char", &WriteFloat<double>);
  registry.Add("pg_to_number", ReadNumber);
}

}  // namespace colonnade::pg
