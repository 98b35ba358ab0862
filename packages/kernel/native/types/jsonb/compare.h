#pragma once

#include "types/jsonb/value.h"

namespace colonnade::pg::jsonb {

// Bytes that sort as PostgreSQL's values do, and are the same for 1.0 and 1.00. Rows are placed by their hash.
std::string SortKey(Value value);

// Negative, zero or positive.
int CompareScalars(Value a, Value b);

bool Contains(Value whole, Value part);

// As an object's key, or as a string at the top level.
bool HasKey(Value value, Text key);

}  // namespace colonnade::pg::jsonb
