// The part of DuckDB's C API that registers one function which is called once for each row.
#pragma once

#include "duckdb/api.h"

extern "C" {

void duckdb_scalar_function_set_volatile(duckdb_scalar_function function);
duckdb_state duckdb_register_scalar_function(duckdb_connection connection, duckdb_scalar_function function);
}
