// The C API gives a profile value by value, so this file asks DuckDB's C++ API for the whole. It assumes that a C handle
// is a pointer to the C++ object, and that a Connection begins with a pointer to its context.
#include "duckdb/profile.h"

#pragma GCC visibility push(default)
namespace duckdb {

struct ClientContext;

struct QueryProfiler {
  static QueryProfiler &Get(ClientContext &context);
  std::string ToJSON() const;
};

}  // namespace duckdb
#pragma GCC visibility pop

namespace kernel {

std::string ProfileOf(duckdb_connection connection) {
  return duckdb::QueryProfiler::Get(**reinterpret_cast<duckdb::ClientContext **>(connection)).ToJSON();
}

}  // namespace kernel
