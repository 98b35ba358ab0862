// The table function colonnade_input(i).
#pragma once

#include "duckdb/api.h"

namespace kernel {

void RegisterScan(duckdb_connection connection);

}  // namespace kernel
