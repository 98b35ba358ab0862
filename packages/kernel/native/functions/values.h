// The C++ types that stand for SQL types in the signatures of functions, and the error that functions raise.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "columns/cancellation.h"

namespace colonnade::pg {

using kernel::Cancellation;
using kernel::CheckCancelled;
using kernel::Pace;

using int128 = __int128;
using uint128 = unsigned __int128;
using Text = std::string_view;

struct Bytes {
  Text data;
};
struct Blob {
  std::string data;
};
struct Uuid {
  int128 bits;
};

// The infinities are the largest value and its negation.
struct Date {
  int32_t days;
};
struct Time {
  int64_t micros;
};
struct Timestamp {
  int64_t micros;
};
struct Instant {
  int64_t micros;
};
struct Interval {
  int32_t months;
  int32_t days;
  int64_t micros;
};

// The encoding of docs/formats.md.
struct Numeric {
  int128 bits;
};

// The number digits / 10^scale, read from an integer, a decimal or a numeric. Only a numeric's scale can be negative.
struct Decimal {
  int128 digits;
  int scale;
};

template <class T>
using List = std::vector<std::optional<T>>;

// A parameter of a type derived from this is given as text, and is constructed again only when the text changes.
struct ParsedFromText {};

std::string Concat(std::initializer_list<Text> parts);

// Throws an error that reaches the user with this SQLSTATE.
[[noreturn]] void Fail(const char *sqlstate, Text message);
[[noreturn]] void FailOn(const char *sqlstate, Text problem, Text input);
[[noreturn]] void FailSyntax(Text type, Text input, const char *sqlstate = "22P02");
[[noreturn]] void FailDivision();

// Refuses to build a value over PostgreSQL's limit of 1 GB, or for a statement that has been cancelled.
void CheckSize(uint64_t bytes);

}  // namespace colonnade::pg
