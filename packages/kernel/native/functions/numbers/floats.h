#pragma once

#include <cmath>

#include "functions/values.h"

namespace colonnade::pg {

[[noreturn]] inline void FailOverflow() { Fail("22003", "value out of range: overflow"); }

// Fails if a result is infinite or zero where its operands do not account for that.
template <class Float>
Float Checked(Float result, bool may_be_infinite, bool may_be_zero) {
  if (std::isinf(result) && !may_be_infinite) FailOverflow();
  if (result == 0 && !may_be_zero) Fail("22003", "value out of range: underflow");
  return result;
}

template <class Float>
Float ParseFloat(Text text);

// The shortest text that reads back as the same value.
template <class Float>
std::string FloatText(Float value);

template <class Float>
Float FloatOf(Decimal value);

}  // namespace colonnade::pg
