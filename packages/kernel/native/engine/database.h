#pragma once

#include <string>

#include "duckdb/handles.h"

namespace kernel {

using Settings = std::vector<std::pair<std::string, std::string>>;

// An in-memory DuckDB that knows the kernel's functions.
std::shared_ptr<DatabaseHandle> OpenDatabase(const Settings &settings);

duckdb_connection Connect(duckdb_database database);

}  // namespace kernel
