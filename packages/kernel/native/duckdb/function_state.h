// What one call of a scalar function in a statement keeps, on one thread.
#pragma once

#include "duckdb/api.h"

extern "C" {
void duckdb_scalar_function_set_init(duckdb_scalar_function function, void (*init)(duckdb_init_info));
void duckdb_scalar_function_init_set_state(duckdb_init_info info, void *state, duckdb_delete_callback_t destroy);
void *duckdb_scalar_function_get_state(duckdb_function_info info);
}
