#pragma once

#include "functions/numbers/big_decimal.h"

namespace colonnade::pg {

// Correctly rounded at the scale.
BigDecimal SquareRoot(const BigDecimal &value, int scale);

}  // namespace colonnade::pg
