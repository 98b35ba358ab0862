// The copy of utf8proc inside libduckdb, which has the data of Unicode 15.1.
#pragma once

#include <cstdint>

#pragma GCC visibility push(default)
namespace duckdb {
// Only its first fields.
struct utf8proc_property_t {
  int16_t category, combining_class;
};
const utf8proc_property_t *utf8proc_get_property(int32_t code);
const char *utf8proc_category_string(int32_t code);
int32_t utf8proc_tolower(int32_t code);
int32_t utf8proc_toupper(int32_t code);
enum utf8proc_option_t { UTF8PROC_DECOMPOSE = 1 << 4, UTF8PROC_CASEFOLD = 1 << 10 };
// Gives the number of parts, even if they do not fit.
long utf8proc_decompose_char(int32_t code, int32_t *parts, long capacity, utf8proc_option_t options, int *boundary);
}  // namespace duckdb
#pragma GCC visibility pop
