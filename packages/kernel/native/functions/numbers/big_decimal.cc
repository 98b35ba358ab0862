#include "functions/numbers/big_decimal.h"

#include "functions/numbers/decimal.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

using Limbs = std::vector<uint32_t>;
constexpr uint32_t kBase = 1'000'000'000;
constexpr int kLimbDigits = 9;
constexpr int64_t kMaxWrittenDigits = 131072;

Limbs Normalized(Limbs limbs) {
  while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
  return limbs;
}

bool Less(const Limbs &a, const Limbs &b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

// a + sign * b, which must not be negative.
Limbs Sum(Limbs a, const Limbs &b, int sign) {
  a.resize(std::max(a.size(), b.size()) + 1);
  int64_t carry = 0;
  for (size_t at = 0; at < a.size(); at++) {
    int64_t limb = a[at] + carry + (at < b.size() ? sign * int64_t{b[at]} : 0);
    carry = limb < 0 ? -1 : limb >= kBase;
    a[at] = limb - carry * kBase;
  }
  return Normalized(std::move(a));
}

Limbs Product(const Limbs &a, const Limbs &b) {
  // Every long operation comes to this, again and again.
  CheckCancelled();
  Limbs result(a.size() + b.size());
  for (size_t i = 0; i < a.size(); i++) {
    uint64_t carry = 0;
    for (size_t j = 0; j < b.size(); j++) {
      carry += result[i + j] + uint64_t{a[i]} * b[j];
      result[i + j] = carry % kBase;
      carry /= kBase;
    }
    result[i + b.size()] = carry;
  }
  return Normalized(std::move(result));
}

// Times 10^digits.
Limbs Shifted(const Limbs &limbs, int digits) {
  if (digits <= 0 || limbs.empty()) return limbs;
  Limbs result = Product(limbs, {static_cast<uint32_t>(kPowersOfTen[digits % kLimbDigits])});
  result.insert(result.begin(), digits / kLimbDigits, 0);
  return result;
}

// The limbs from `lowest` up, of which there are at most three.
uint128 Top(const Limbs &limbs, size_t lowest) {
  uint128 value = 0;
  for (size_t at = limbs.size(); at > lowest; at--) value = value * kBase + limbs[at - 1];
  return value;
}

// Long division. A limb guessed from the divisor's top two is too large by at most two.
Limbs Quotient(const Limbs &dividend, const Limbs &divisor, Limbs &remainder) {
  Limbs quotient(dividend.size());
  const size_t lowest = divisor.size() < 2 ? 0 : divisor.size() - 2;
  for (size_t at = dividend.size(); at-- > 0;) {
    if (!remainder.empty() || dividend[at] != 0) remainder.insert(remainder.begin(), dividend[at]);
    if (Less(remainder, divisor)) continue;
    uint32_t guess = std::min<uint128>(Top(remainder, lowest) / Top(divisor, lowest), kBase - 1);
    Limbs taken = Product(divisor, {guess});
    for (; Less(remainder, taken); guess--) taken = Sum(std::move(taken), divisor, -1);
    remainder = Sum(std::move(remainder), taken, -1);
    quotient[at] = guess;
  }
  return Normalized(std::move(quotient));
}

}  // namespace

BigDecimal::BigDecimal(Decimal value) : negative_(value.digits < 0), scale_(value.scale) {
  for (uint128 rest = Magnitude(value.digits); rest != 0; rest /= kBase) limbs_.push_back(rest % kBase);
}

BigDecimal BigDecimal::Parse(Text text) {
  Cursor cursor{TrimSpaces(text)};
  BigDecimal result;
  result.negative_ = cursor.TakeSign();
  if (IsLetter(cursor.Peek()) && IsAmong(Lower(cursor.Rest()), cursor.at == 0 ? "nan inf infinity" : "inf infinity")) {
    Fail("0A000", Concat({"the numeric value \"", cursor.text, "\" is not supported"}));
  }
  std::string digits(cursor.TakeWhile(IsDigit));
  Text fraction = cursor.Take('.') ? cursor.TakeWhile(IsDigit) : "";
  int64_t scale = fraction.size(), whole = digits.size();
  if (cursor.Take('e') || cursor.Take('E')) {
    int sign = cursor.TakeSign() ? -1 : 1;
    if (!IsDigit(cursor.Peek())) FailSyntax("numeric", text);
    scale -= sign * DigitsValue(cursor.TakeWhile(IsDigit));
  }
  digits += fraction;
  if (digits.empty() || !cursor.Done()) FailSyntax("numeric", text);
  if (std::max(std::abs(scale), whole) > kMaxWrittenDigits) FailOn("22003", "value overflows numeric format", text);
  for (Text rest = digits; !rest.empty();) {
    size_t length = std::min<size_t>(rest.size(), kLimbDigits);
    result.limbs_.push_back(DigitsValue(rest.substr(rest.size() - length)));
    rest.remove_suffix(length);
  }
  result.limbs_ = Normalized(std::move(result.limbs_));
  result.scale_ = scale;
  return result;
}

int BigDecimal::WholeDigits() const {
  return limbs_.empty() ? 0 : static_cast<int>(limbs_.size() - 1) * kLimbDigits + DigitCount(limbs_.back()) - scale_;
}

BigDecimal BigDecimal::Trimmed() const {
  if (limbs_.empty()) return {};
  int zeros = 0;
  while (limbs_[zeros / kLimbDigits] % static_cast<uint32_t>(kPowersOfTen[zeros % kLimbDigits + 1]) == 0) zeros++;
  return Rescaled(scale_ - zeros);
}

std::optional<Decimal> BigDecimal::Narrow() const {
  if (limbs_.empty()) return Decimal{0, scale_};
  if (WholeDigits() + scale_ > 38) return std::nullopt;
  return Decimal{Sign() * static_cast<int128>(Top(limbs_, 0)), scale_};
}

std::string BigDecimal::ToString() const {
  std::string digits;
  for (auto limb = limbs_.rbegin(); limb != limbs_.rend(); ++limb) {
    std::string part = std::to_string(*limb);
    digits.append(digits.empty() ? 0 : kLimbDigits - part.size(), '0').append(part);
  }
  return PlacePoint(Sign() < 0, digits, scale_);
}

BigDecimal BigDecimal::Rescaled(int scale, Rounding rounding) const {
  if (scale < scale_) return DividedBy(Decimal{1, 0}, scale, rounding);
  BigDecimal result = *this;
  result.limbs_ = Shifted(limbs_, scale - scale_);
  result.scale_ = scale;
  return result;
}

BigDecimal BigDecimal::DividedBy(const BigDecimal &divisor, int scale, Rounding rounding) const {
  if (divisor.limbs_.empty()) FailDivision();
  int shift = scale + divisor.scale_ - scale_;
  Limbs by = Shifted(divisor.limbs_, -shift), remainder;
  BigDecimal result;
  result.limbs_ = Quotient(Shifted(limbs_, shift), by, remainder);
  result.negative_ = negative_ != divisor.negative_;
  result.scale_ = scale;
  bool away = rounding == Rounding::kHalfAway
                  ? !Less(Sum(remainder, remainder, 1), by)
                  : !remainder.empty() && rounding == (result.negative_ ? Rounding::kDown : Rounding::kUp);
  if (away) result.limbs_ = Sum(std::move(result.limbs_), {1}, 1);
  return result;
}

BigDecimal BigDecimal::operator-() const {
  BigDecimal result = *this;
  result.negative_ = !negative_;
  return result;
}

BigDecimal BigDecimal::operator+(const BigDecimal &other) const {
  int scale = std::max(scale_, other.scale_);
  BigDecimal larger = Rescaled(scale), smaller = other.Rescaled(scale);
  if (Less(larger.limbs_, smaller.limbs_)) std::swap(larger, smaller);
  larger.limbs_ = Sum(std::move(larger.limbs_), smaller.limbs_, larger.negative_ == smaller.negative_ ? 1 : -1);
  return larger;
}

BigDecimal BigDecimal::operator*(const BigDecimal &other) const {
  BigDecimal result;
  result.limbs_ = Product(limbs_, other.limbs_);
  result.negative_ = negative_ != other.negative_;
  result.scale_ = scale_ + other.scale_;
  return result;
}

}  // namespace colonnade::pg
