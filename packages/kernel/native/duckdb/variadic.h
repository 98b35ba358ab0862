// Functions that take any number of arguments.
#pragma once

#include "duckdb/api.h"

extern "C" {
void duckdb_scalar_function_set_varargs(duckdb_scalar_function function, duckdb_logical_type type);
idx_t duckdb_data_chunk_get_column_count(duckdb_data_chunk chunk);
}
