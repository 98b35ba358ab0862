// The C API cannot give a dictionary an identity, so this file calls DuckDB's C++ API. The version is pinned.
// On an upgrade, the loader checks the two signatures. Check by hand that a C handle is still a pointer to
// the C++ object, and that a DictionaryEntry still begins with its Vector (dictionary_vector.hpp).
#include "engine/dictionary.h"

#include "engine/types.h"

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

SharedDictionary::SharedDictionary(Type type, size_t size) {
  TypeHandle logical = LogicalType(type);
  auto *object = reinterpret_cast<duckdb::LogicalType *>(duckdb_logical_type(logical));
  entry_ = duckdb::DictionaryVector::CreateReusableDictionary(*object, size).internal;
}

duckdb_vector SharedDictionary::Words() const { return reinterpret_cast<duckdb_vector>(entry_.get()); }

void SharedDictionary::Select(duckdb_selection_vector positions, size_t count, duckdb_vector vector) const {
  reinterpret_cast<duckdb::Vector *>(vector)->Dictionary(
      {entry_}, *reinterpret_cast<duckdb::SelectionVector *>(positions), count);
}

}  // namespace kernel
