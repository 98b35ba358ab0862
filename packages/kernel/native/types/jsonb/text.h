// Between jsonb's text and its stored form.
#pragma once

#include "types/jsonb/value.h"

namespace colonnade::pg::jsonb {

std::string Read(Text json);
std::string Write(Value value, bool pretty = false);

// As PostgreSQL's numeric prints a number: with no exponent, and with the zeros at the end of its fraction.
// Nothing if that type could not hold it.
std::optional<std::string> PlainNumber(Text written);

}  // namespace colonnade::pg::jsonb
