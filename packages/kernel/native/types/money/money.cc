#include <cmath>

#include "functions/binding/registry.h"
#include "types/codec.h"
#include "types/money/text.h"
#include "types/ordered_bytes.h"

namespace colonnade::pg {
namespace {

constexpr size_t kWidth = 8;

[[noreturn]] void FailRange() { Fail("22003", "money out of range"); }

int128 Cents(Bytes amount) {
  if (amount.data.size() != kWidth) FailStored("money");
  return FromOrdered(amount.data);
}

Blob Amount(int128 cents) {
  if (cents != int64_t(cents)) FailRange();
  return {ToOrdered(cents, kWidth)};
}

Blob Rounded(double cents) {
  if (!(std::abs(cents) < 1e19)) FailRange();
  return Amount(int128(std::rint(cents)));
}

template <class Number>
Number Divisor(Number value) {
  if (value == 0) FailDivision();
  return value;
}

struct MoneyCodec : Codec {
  std::string Read(Text text) const override { return Amount(ReadMoney(text)).data; }
  std::string Write(Text stored) const override { return MoneyText(Cents({stored})); }
  std::string Send(Text stored) const override { return ToBigEndian(Cents({stored}), kWidth); }
  std::string Receive(Text binary) const override {
    if (binary.size() != kWidth) FailBinary("money");
    return Amount(FromBigEndian(binary)).data;
  }
};

void AddFunctions(Registry &registry) {
  registry.Add("pg_money_of", [](Decimal value) { return Amount(DigitsAtScale(value, 2).value_or(int128{1} << 64)); });
  registry.Add("pg_money_numeric", [](Bytes a) { return EncodeExactly(Decimal{Cents(a), 2}); });
  registry.Add("pg_money_cents", [](Bytes a) { return int64_t(Cents(a)); });
  registry.Add("pg_money_of_cents", [](Decimal cents) { return Amount(cents.digits); });
  registry.Add("pg_money_words", [](Bytes a) { return MoneyWords(Cents(a)); });
  registry.Add("pg_money_add", [](Bytes a, Bytes b) { return Amount(Cents(a) + Cents(b)); });
  registry.Add("pg_money_subtract", [](Bytes a, Bytes b) { return Amount(Cents(a) - Cents(b)); });
  registry.Add("pg_money_multiply", [](Bytes a, int64_t by) { return Amount(Cents(a) * by); });
  registry.Add("pg_money_multiply", [](Bytes a, double by) { return Rounded(double(Cents(a)) * by); });
  registry.Add("pg_money_divide", [](Bytes a, int64_t by) { return Amount(Cents(a) / Divisor(by)); });
  registry.Add("pg_money_divide", [](Bytes a, double by) { return Rounded(double(Cents(a)) / Divisor(by)); });
  registry.Add("pg_money_ratio", [](Bytes a, Bytes b) { return double(Cents(a)) / double(Divisor(Cents(b))); });
}

const TypeRegistration kMoney(
    "money", [](Text) { return std::unique_ptr<Codec>(new MoneyCodec); }, AddFunctions);

}  // namespace
}  // namespace colonnade::pg
