// An amount in cents, as PostgreSQL writes it where `lc_monetary` is C.
#pragma once

#include "functions/values.h"

namespace colonnade::pg {

int64_t ReadMoney(Text text);
std::string MoneyText(int64_t cents);
std::string MoneyWords(int64_t cents);

}  // namespace colonnade::pg
