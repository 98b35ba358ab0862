// DuckDB's flat vectors to Arrow arrays.
#pragma once

#include "columns/builder.h"
#include "duckdb/handles.h"

namespace kernel {

void AppendVector(ColumnBuilder &builder, duckdb_vector vector, size_t start, size_t count);

// About how many bytes AppendVector would add.
size_t VectorBytes(Type type, duckdb_vector vector, size_t start, size_t count);

}  // namespace kernel
