// A constant of JavaScript (catalog/src/values.ts) to a row of a vector, and back. The form follows from DuckDB's type.
#pragma once

#include <napi.h>

#include "functions/binding/vectors.h"

namespace kernel {

// The type that DuckDB's SQL names so, and its name. One that no constant can have is invalid.
colonnade::pg::Type TypeNamed(const std::string &name);
std::string NameOf(colonnade::pg::Type type);

void StoreConstant(colonnade::pg::Type type, Napi::Value value, duckdb_vector vector);
Napi::Value LoadConstant(Napi::Env env, colonnade::pg::Type type, duckdb_vector vector, idx_t row = 0);

}  // namespace kernel
