#pragma once

#include <string>

#include "duckdb/api.h"

namespace kernel {

// JSON about the last statement, which has ended, of a connection that has profiling on.
std::string ProfileOf(duckdb_connection connection);

}  // namespace kernel
