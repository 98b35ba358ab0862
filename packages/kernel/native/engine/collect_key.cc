#include "engine/collect_key.h"

#include "engine/bindings.h"
#include "engine/types.h"

namespace kernel {
namespace {

template <class T>
void Collect(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) try {
  duckdb_vector values = duckdb_data_chunk_get_vector(input, 0);
  duckdb_vector_reference_vector(output, values);
  size_t count = duckdb_data_chunk_get_size(input);
  auto *bindings = static_cast<Bindings *>(duckdb_scalar_function_get_bind_data(info));
  if (count == 0 || !bindings) return;
  auto set = bindings->key_sets.find(Load<int32_t>(duckdb_vector_get_data(duckdb_data_chunk_get_vector(input, 1)), 0));
  if (set == bindings->key_sets.end()) return;
  auto *numbers = static_cast<const T *>(duckdb_vector_get_data(values));
  auto *validity = reinterpret_cast<const uint8_t *>(duckdb_vector_get_validity(values));
  std::vector<int64_t> keys(numbers, numbers + count);
  if (validity) {
    keys.clear();
    for (size_t row = 0; row < count; row++) {
      if (GetBit(validity, row)) keys.push_back(numbers[row]);
    }
  }
  set->second.Add(keys);
} catch (const std::exception &error) {
  duckdb_scalar_function_set_error(info, error.what());
}

void AddOverload(duckdb_scalar_function_set set, Kind kind, duckdb_scalar_function_t collect) {
  Handle<duckdb_scalar_function, duckdb_destroy_scalar_function> function(duckdb_create_scalar_function());
  duckdb_scalar_function_set_name(function, "colonnade_key");
  duckdb_scalar_function_add_parameter(function, LogicalType({kind}));
  duckdb_scalar_function_add_parameter(function, LogicalType({Kind::Integer}));
  duckdb_scalar_function_set_return_type(function, LogicalType({kind}));
  duckdb_scalar_function_set_bind(function, Bindings::Attach);
  duckdb_scalar_function_set_function(function, collect);
  duckdb_add_scalar_function_to_set(set, function);
}

}  // namespace

void RegisterCollectKey(duckdb_connection connection) {
  Handle<duckdb_scalar_function_set, duckdb_destroy_scalar_function_set> set(
      duckdb_create_scalar_function_set("colonnade_key"));
  AddOverload(set, Kind::Smallint, Collect<int16_t>);
  AddOverload(set, Kind::Integer, Collect<int32_t>);
  AddOverload(set, Kind::Bigint, Collect<int64_t>);
  AddOverload(set, Kind::Date, Collect<int32_t>);
  if (duckdb_register_scalar_function_set(connection, set) == DuckDBError) {
    throw std::runtime_error("could not register colonnade_key");
  }
}

}  // namespace kernel
