// A chunk of our own, which needs no database.
#pragma once

#include "duckdb/api.h"

extern "C" {
duckdb_data_chunk duckdb_create_data_chunk(duckdb_logical_type *types, idx_t count);
void duckdb_data_chunk_reset(duckdb_data_chunk chunk);
void duckdb_destroy_data_chunk(duckdb_data_chunk *chunk);
}
