#pragma once

#include "duckdb.h"

namespace colonnade {

inline void RegisterFunctions(duckdb_connection) {}

}  // namespace colonnade
