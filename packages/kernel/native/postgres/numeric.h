// PostgreSQL's binary form of a `numeric`: a header, then digits in base 10,000 that are aligned at the decimal point.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "columns/buffer.h"
#include "columns/type.h"

namespace kernel {

void AppendNumeric(Buffer &out, std::string_view text);
std::string SendNumeric(std::string_view text);

// As a decimal or a numeric is held, or nothing if it is malformed. With `rounds`, a numeric's fraction is rounded to
// fit.
std::optional<__int128> ReceiveNumber(std::string_view binary, Type type, bool rounds);

}  // namespace kernel
