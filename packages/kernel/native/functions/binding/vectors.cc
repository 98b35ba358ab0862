#include "functions/binding/vectors.h"

#include <new>

#include "functions/binding/call_memory.h"

namespace colonnade::pg {

Reader<Decimal>::Reader(duckdb_vector vector) : VectorReader(vector) {
  duckdb_logical_type type = duckdb_vector_get_column_type(vector);
  storage_ = duckdb_get_type_id(type);
  if (storage_ == DUCKDB_TYPE_DECIMAL) {
    int width = duckdb_decimal_width(type);
    scale_ = duckdb_decimal_scale(type);
    if (width <= 18)
      storage_ = width <= 4 ? DUCKDB_TYPE_SMALLINT : width <= 9 ? DUCKDB_TYPE_INTEGER : DUCKDB_TYPE_BIGINT;
  }
  duckdb_destroy_logical_type(&type);
}

Decimal Reader<Decimal>::GetOther(idx_t row) const {
  switch (storage_) {
    case DUCKDB_TYPE_SMALLINT: return {Load<int16_t>(row), scale_};
    case DUCKDB_TYPE_INTEGER: return {Load<int32_t>(row), scale_};
    case DUCKDB_TYPE_DECIMAL: return {Load<int128>(row), scale_};
    case DUCKDB_TYPE_HUGEINT: return Decode(Load<Numeric>(row));
    case DUCKDB_TYPE_FLOAT: return DecimalOfFloat(Load<float>(row), 6);
    case DUCKDB_TYPE_DOUBLE: return DecimalOfFloat(Load<double>(row), 15);
    default: Fail("XX000", "internal error: a numeric function was given something else");
  }
}

void WriteNull(duckdb_vector vector, idx_t row) {
  duckdb_vector_ensure_validity_writable(vector);
  duckdb_vector_get_validity(vector)[row / 64] &= ~(uint64_t{1} << (row % 64));
}

idx_t AppendList(duckdb_vector vector, idx_t row, idx_t length) {
  idx_t offset = duckdb_list_vector_get_size(vector);
  // An element takes from 1 to 16 bytes.
  CallMemory::Count(8 * length);
  if (duckdb_list_vector_reserve(vector, offset + length) != DuckDBSuccess) throw std::bad_alloc();
  duckdb_list_vector_set_size(vector, offset + length);
  static_cast<duckdb_list_entry *>(duckdb_vector_get_data(vector))[row] = {offset, length};
  return offset;
}

}  // namespace colonnade::pg
