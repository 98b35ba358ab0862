#pragma once

#include "duckdb/api.h"

namespace colonnade {

// Adds the functions, all named pg_*, that printed SQL calls where DuckDB's own would differ from PostgreSQL's.
void RegisterFunctions(duckdb_connection connection);

}  // namespace colonnade
