// colonnade_key(value, i) gives its value, and adds it to the statement's set of keys number i.
#pragma once

#include "duckdb/api.h"

namespace kernel {

void RegisterCollectKey(duckdb_connection connection);

}  // namespace kernel
