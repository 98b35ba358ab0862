// The C API cannot give a dictionary an identity, so this file calls DuckDB's C++ API. It assumes that a C
// handle is a pointer to the C++ object, and that a DictionaryEntry begins with its Vector (dictionary_vector.hpp).
#include "duckdb/dictionary.h"

#pragma GCC visibility push(default)
namespace duckdb {

struct LogicalType;
struct SelectionVector;

template <class T, bool Checked = true>
struct shared_ptr {
  std::shared_ptr<T> internal;
};

struct DictionaryVector {
  static shared_ptr<DictionaryEntry> CreateReusableDictionary(const LogicalType &type, const idx_t &size);
};

struct Vector {
  void Dictionary(shared_ptr<DictionaryEntry> entry, const SelectionVector &positions, idx_t count);
};

}  // namespace duckdb
#pragma GCC visibility pop

namespace kernel {

SharedDictionary::SharedDictionary(duckdb_logical_type type, size_t size) {
  auto *object = reinterpret_cast<duckdb::LogicalType *>(type);
  entry_ = duckdb::DictionaryVector::CreateReusableDictionary(*object, size).internal;
}

duckdb_vector SharedDictionary::Words() const { return reinterpret_cast<duckdb_vector>(entry_.get()); }

void SharedDictionary::Select(duckdb_selection_vector positions, size_t count, duckdb_vector vector) const {
  reinterpret_cast<duckdb::Vector *>(vector)->Dictionary(
      {entry_}, *reinterpret_cast<duckdb::SelectionVector *>(positions), count);
}

}  // namespace kernel
