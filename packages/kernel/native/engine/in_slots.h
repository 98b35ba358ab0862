// colonnade_in_slots('3,10-20', key...) tells whether the key's hash slot is listed. The list is a constant.
// A part of the key is hashed as its physical type, so it must be no array and have no codec.
#pragma once

#include "duckdb/api.h"

namespace kernel {

void RegisterInSlots(duckdb_connection connection);

}  // namespace kernel
