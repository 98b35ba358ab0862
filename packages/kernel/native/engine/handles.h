#pragma once

#include "columns/column.h"
#include "duckdb.h"

namespace kernel {

// Owns something of DuckDB's.
template <class T, void (*Destroy)(T *)>
class Handle {
 public:
  Handle(T handle = {}) : handle_(handle) {}
  Handle(const Handle &) = delete;
  ~Handle() { Destroy(&handle_); }

  operator T() const { return handle_; }
  T *address() { return &handle_; }

 private:
  T handle_;
};

using ConnectionHandle = Handle<duckdb_connection, duckdb_disconnect>;
using DatabaseHandle = Handle<duckdb_database, duckdb_close>;
using TypeHandle = Handle<duckdb_logical_type, duckdb_destroy_logical_type>;

}  // namespace kernel
