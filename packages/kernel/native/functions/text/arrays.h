#pragma once

#include "functions/values.h"

namespace colonnade::pg {

// Writes one element of an array's text, in quotes if it needs them.
void AppendElement(std::string &text, Text element);

}  // namespace colonnade::pg
