#include "engine/cutoff.h"

#include "duckdb/volatile_function.h"
#include "engine/bindings.h"
#include "engine/types.h"

namespace kernel {
namespace {

void NoteRows(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) try {
  size_t count = duckdb_data_chunk_get_size(input);
  std::memset(duckdb_vector_get_data(output), true, count);
  auto *bindings = static_cast<Bindings *>(duckdb_scalar_function_get_bind_data(info));
  if (count == 0 || !bindings) return;
  auto found = bindings->cutoffs.find(Load<int32_t>(duckdb_vector_get_data(duckdb_data_chunk_get_vector(input, 1)), 0));
  if (found != bindings->cutoffs.end()) found->second.Note(duckdb_data_chunk_get_vector(input, 0), count);
} catch (const std::exception &error) {
  duckdb_scalar_function_set_error(info, error.what());
}

}  // namespace

void Cutoff::Note(duckdb_vector values, size_t count) {
  if (Signature(TypeHandle(duckdb_vector_get_column_type(values))) != Signature(LogicalType(type_))) return;
  const void *numbers = duckdb_vector_get_data(values);
  auto *validity = reinterpret_cast<const uint8_t *>(duckdb_vector_get_validity(values));
  std::vector<int64_t> sooner;
  WithInteger(EngineWidth(type_), [&, last = Last()](auto zero) {
    for (size_t row = 0; row < count; row++) {
      int64_t rank = RankOf(Load<decltype(zero)>(numbers, row), leading_.descending);
      if (rank < last && (!validity || GetBit(validity, row))) sooner.push_back(rank);
    }
  });
  if (sooner.empty()) return;
  std::lock_guard lock(mutex_);
  ranks_.insert(ranks_.end(), sooner.begin(), sooner.end());
  if (ranks_.size() < leading_.count) return;
  std::nth_element(ranks_.begin(), ranks_.begin() + leading_.count - 1, ranks_.end());
  ranks_.resize(leading_.count);
  last_.store(ranks_.back(), std::memory_order_relaxed);
}

void RegisterLeading(duckdb_connection connection) {
  Handle<duckdb_scalar_function, duckdb_destroy_scalar_function> function(duckdb_create_scalar_function());
  duckdb_scalar_function_set_name(function, "colonnade_leading");
  duckdb_scalar_function_add_parameter(function, TypeHandle(duckdb_create_logical_type(DUCKDB_TYPE_ANY)));
  duckdb_scalar_function_add_parameter(function, LogicalType({Kind::Integer}));
  duckdb_scalar_function_set_return_type(function, LogicalType({Kind::Boolean}));
  duckdb_scalar_function_set_special_handling(function);
  // So it is neither moved below a filter nor called twice for a row.
  duckdb_scalar_function_set_volatile(function);
  duckdb_scalar_function_set_bind(function, Bindings::Attach);
  duckdb_scalar_function_set_function(function, NoteRows);
  if (duckdb_register_scalar_function(connection, function) == DuckDBError) {
    throw std::runtime_error("could not register colonnade_leading");
  }
}

}  // namespace kernel
