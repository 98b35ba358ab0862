#include "engine/in_slots.h"

#include <bitset>
#include <charconv>

#include "columns/slots.h"
#include "duckdb/variadic.h"
#include "engine/from_vector.h"
#include "engine/types.h"

namespace kernel {
namespace {

Type TypeOf(duckdb_vector vector) {
  TypeHandle logical(duckdb_vector_get_column_type(vector));
  const duckdb_type id = duckdb_get_type_id(logical);
  if (id == DUCKDB_TYPE_DECIMAL)
    return {Kind::Decimal, false, duckdb_decimal_width(logical), duckdb_decimal_scale(logical)};
  for (uint8_t kind = 0; kind <= uint8_t(Kind::Uuid); kind++) {
    if (Kind(kind) != Kind::Decimal && duckdb_get_type_id(LogicalType({Kind(kind)})) == id) return {Kind(kind)};
  }
  throw std::runtime_error(Signature(logical) + " has no hash slot");
}

ColumnBuilder ValuesOf(duckdb_data_chunk input, size_t position, size_t count) {
  duckdb_vector vector = duckdb_data_chunk_get_vector(input, position);
  ColumnBuilder values(TypeOf(vector));
  AppendVector(values, vector, 0, count);
  return values;
}

std::bitset<kSlotCount> ReadSlots(std::string_view list) {
  std::bitset<kSlotCount> slots;
  for (const char *at = list.data(), *end = at + list.size(); at < end; at += at < end) {
    size_t first = kSlotCount;
    at = std::from_chars(at, end, first).ptr;
    size_t last = first;
    if (at < end && *at == '-') at = std::from_chars(at + 1, end, last).ptr;
    for (size_t slot = first; slot <= last; slot++) slots.set(slot);
  }
  return slots;
}

void InSlots(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) try {
  const size_t count = duckdb_data_chunk_get_size(input);
  if (count == 0) return;
  const auto slots = ReadSlots(ValuesOf(input, 0, 1).View().BytesAt(0));
  SlotHasher hasher(count);
  for (size_t position = 1; position < duckdb_data_chunk_get_column_count(input); position++) {
    const ColumnBuilder values = ValuesOf(input, position, count);
    hasher.Add(values.type, values.View());
  }
  auto *verdicts = static_cast<bool *>(duckdb_vector_get_data(output));
  for (size_t row = 0; row < count; row++) verdicts[row] = slots[hasher.Slot(row)];
} catch (const std::exception &error) {
  duckdb_scalar_function_set_error(info, error.what());
}

}  // namespace

void RegisterInSlots(duckdb_connection connection) {
  Handle<duckdb_scalar_function, duckdb_destroy_scalar_function> function(duckdb_create_scalar_function());
  duckdb_scalar_function_set_name(function, "colonnade_in_slots");
  duckdb_scalar_function_add_parameter(function, LogicalType({Kind::Text}));
  duckdb_scalar_function_set_varargs(function, TypeHandle(duckdb_create_logical_type(DUCKDB_TYPE_ANY)));
  duckdb_scalar_function_set_return_type(function, LogicalType({Kind::Boolean}));
  duckdb_scalar_function_set_special_handling(function);
  duckdb_scalar_function_set_function(function, InSlots);
  Handle<duckdb_scalar_function_set, duckdb_destroy_scalar_function_set> set(
      duckdb_create_scalar_function_set("colonnade_in_slots"));
  duckdb_add_scalar_function_to_set(set, function);
  if (duckdb_register_scalar_function_set(connection, set) == DuckDBError) {
    throw std::runtime_error("could not register colonnade_in_slots");
  }
}

}  // namespace kernel
