// The part of DuckDB's C API that only functions call.
#pragma once

#include "duckdb.h"

extern "C" {

typedef struct _duckdb_scalar_function *duckdb_scalar_function;
typedef struct _duckdb_scalar_function_set *duckdb_scalar_function_set;
typedef struct _duckdb_aggregate_function *duckdb_aggregate_function;
typedef struct _duckdb_aggregate_state *duckdb_aggregate_state;
typedef void (*duckdb_scalar_function_t)(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output);

duckdb_logical_type duckdb_vector_get_column_type(duckdb_vector vector);
void duckdb_unsafe_vector_assign_string_element_len(duckdb_vector vector, idx_t index, const char *text, idx_t length);
idx_t duckdb_list_vector_get_size(duckdb_vector vector);

duckdb_scalar_function duckdb_create_scalar_function(void);
void duckdb_destroy_scalar_function(duckdb_scalar_function *function);
void duckdb_scalar_function_set_name(duckdb_scalar_function function, const char *name);
void duckdb_scalar_function_set_special_handling(duckdb_scalar_function function);
void duckdb_scalar_function_add_parameter(duckdb_scalar_function function, duckdb_logical_type type);
void duckdb_scalar_function_set_return_type(duckdb_scalar_function function, duckdb_logical_type type);
void duckdb_scalar_function_set_extra_info(duckdb_scalar_function function, void *data,
                                           duckdb_delete_callback_t destroy);
void duckdb_scalar_function_set_function(duckdb_scalar_function function, duckdb_scalar_function_t run);
void duckdb_scalar_function_set_bind(duckdb_scalar_function function, void (*bind)(duckdb_bind_info));
void duckdb_scalar_function_set_bind_data(duckdb_bind_info info, void *data, duckdb_delete_callback_t destroy);
void duckdb_scalar_function_set_bind_data_copy(duckdb_bind_info info, void *(*copy)(void *));
void *duckdb_scalar_function_get_bind_data(duckdb_function_info info);
void *duckdb_scalar_function_get_extra_info(duckdb_function_info info);
void duckdb_scalar_function_set_error(duckdb_function_info info, const char *error);
duckdb_scalar_function_set duckdb_create_scalar_function_set(const char *name);
void duckdb_destroy_scalar_function_set(duckdb_scalar_function_set *set);
duckdb_state duckdb_add_scalar_function_to_set(duckdb_scalar_function_set set, duckdb_scalar_function function);
duckdb_state duckdb_register_scalar_function_set(duckdb_connection connection, duckdb_scalar_function_set set);

duckdb_aggregate_function duckdb_create_aggregate_function(void);
void duckdb_destroy_aggregate_function(duckdb_aggregate_function *function);
void duckdb_aggregate_function_set_name(duckdb_aggregate_function function, const char *name);
void duckdb_aggregate_function_add_parameter(duckdb_aggregate_function function, duckdb_logical_type type);
void duckdb_aggregate_function_set_return_type(duckdb_aggregate_function function, duckdb_logical_type type);
void duckdb_aggregate_function_set_special_handling(duckdb_aggregate_function function);
void duckdb_aggregate_function_set_functions(duckdb_aggregate_function function, idx_t (*size)(duckdb_function_info),
                                             void (*init)(duckdb_function_info, duckdb_aggregate_state),
                                             void (*update)(duckdb_function_info, duckdb_data_chunk,
                                                            duckdb_aggregate_state *),
                                             void (*combine)(duckdb_function_info, duckdb_aggregate_state *sources,
                                                             duckdb_aggregate_state *targets, idx_t count),
                                             void (*finalize)(duckdb_function_info, duckdb_aggregate_state *,
                                                              duckdb_vector, idx_t count, idx_t offset));
void duckdb_aggregate_function_set_destructor(duckdb_aggregate_function function,
                                              void (*destroy)(duckdb_aggregate_state *, idx_t count));
void duckdb_aggregate_function_set_error(duckdb_function_info info, const char *error);
duckdb_state duckdb_register_aggregate_function(duckdb_connection connection, duckdb_aggregate_function function);
}
