#include <charconv>
#include <limits>
#include <numeric>

#include "functions/groups.h"

namespace colonnade::pg {
namespace {

template <class Integer>
Integer Fit(uint128 value) {
  if (value > static_cast<uint128>(std::numeric_limits<Integer>::max())) {
    Fail("22003", sizeof(Integer) == 4 ? "integer out of range" : "bigint out of range");
  }
  return value;
}

template <class Integer>
void AddOperators(Registry &registry) {
  // As the processor does it, which PostgreSQL passes on.
  constexpr int kShiftMask = sizeof(Integer) == 8 ? 63 : 31;
  registry.Add("pg_modulo", [](Integer a, Integer b) -> Integer {
    if (b == 0) FailDivision();
    return b == -1 ? 0 : a % b;
  });
  registry.Add("pg_shift_left",
               [](Integer a, int32_t bits) -> Integer { return static_cast<uint64_t>(a) << (bits & kShiftMask); });
  registry.Add("pg_shift_right", [](Integer a, int32_t bits) -> Integer { return a >> (bits & kShiftMask); });
}

uint64_t Gcd(int64_t a, int64_t b) { return std::gcd<uint64_t, uint64_t>(Magnitude(a), Magnitude(b)); }

template <class Integer>
void AddFunctions(Registry &registry) {
  registry.Add("pg_gcd", [](Integer a, Integer b) { return Fit<Integer>(Gcd(a, b)); });
  registry.Add("pg_lcm",
               [](Integer a, Integer b) { return Fit<Integer>(a == 0 ? 0 : Magnitude(a) / Gcd(a, b) * Magnitude(b)); });
  registry.Add("pg_to_hex", [](Integer value) {
    char text[16];
    return std::string(text, std::to_chars(text, std::end(text), std::make_unsigned_t<Integer>(value), 16).ptr);
  });
}

}  // namespace

void AddIntegerFunctions(Registry &registry) {
  AddOperators<int16_t>(registry);
  AddOperators<int32_t>(registry);
  AddOperators<int64_t>(registry);
  AddFunctions<int32_t>(registry);
  AddFunctions<int64_t>(registry);
  registry.Add("pg_series_step", [](int64_t step) {
    if (step == 0) Fail("22023", "step size cannot equal zero");
    return step;
  });
  registry.Add("pg_positive", [](int64_t value, Text sqlstate, Text function) {
    if (value <= 0)
      Fail(std::string(sqlstate).c_str(), Concat({"argument of ", function, " must be greater than zero"}));
    return value;
  });
}

}  // namespace colonnade::pg
