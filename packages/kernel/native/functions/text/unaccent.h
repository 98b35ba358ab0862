#pragma once

#include "functions/values.h"

namespace colonnade::pg {

std::string Unaccent(Text text);

}  // namespace colonnade::pg
