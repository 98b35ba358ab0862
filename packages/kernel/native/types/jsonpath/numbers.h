// A path computes with numbers of any length, as PostgreSQL's numeric does. Each result is a stored jsonb.
#pragma once

#include "types/jsonb/value.h"

namespace colonnade::pg::jsonpath {

// The errors that a filter takes for "unknown", and that `silent` suppresses.
struct PathError {
  const char *sqlstate;
  std::string message;
};

std::string Arithmetic(char name, jsonb::Value left, jsonb::Value right);

// A sign, or one of the methods abs, floor and ceiling.
std::string Applied(Text name, jsonb::Value number);

// The method double.
std::string AsDouble(jsonb::Value item);

int32_t AsIndex(jsonb::Value number);

}  // namespace colonnade::pg::jsonpath
