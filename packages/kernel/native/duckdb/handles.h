#pragma once

#include "columns/column.h"
#include "duckdb/api.h"

namespace kernel {

// The most rows that a vector holds.
constexpr size_t kVectorRows = 2048;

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

// Positions in a vector. Those that are selected by it keep them, so each use needs a new one.
class Selection {
 public:
  explicit Selection(size_t count) : handle_(duckdb_create_selection_vector(count)) {}
  Selection(const Selection &) = delete;
  ~Selection() { duckdb_destroy_selection_vector(handle_); }

  operator duckdb_selection_vector() const { return handle_; }
  sel_t *positions() const { return duckdb_selection_vector_get_data_ptr(handle_); }

 private:
  duckdb_selection_vector handle_;
};

}  // namespace kernel
