#include "engine/from_vector.h"

#include "engine/types.h"

namespace kernel {
namespace {

// What a vector holds under a NULL is arbitrary, and must not be read.
Column ViewOf(duckdb_vector vector) {
  Column view;
  view.validity = reinterpret_cast<const uint8_t *>(duckdb_vector_get_validity(vector));
  view.values = static_cast<const uint8_t *>(duckdb_vector_get_data(vector));
  return view;
}

std::string_view StringAt(const Column &source, size_t row) {
  if (!source.IsValid(row)) return "";
  auto &string = reinterpret_cast<const duckdb_string_t *>(source.values)[row].value;
  return {string.inlined.length <= kInlinedBytes ? string.inlined.inlined : string.pointer.ptr, string.inlined.length};
}

duckdb_list_entry ListAt(const Column &source, size_t row) {
  return source.IsValid(row) ? source.At<duckdb_list_entry>(row) : duckdb_list_entry{0, 0};
}

Interval PlainInterval(duckdb_interval interval) {
  Interval plain{interval.months, interval.days, 0};
  if (__builtin_mul_overflow(interval.micros, 1000, &plain.nanoseconds)) {
    throw SqlError("22008", "interval out of range: its time part must be within 2562047 hours");
  }
  return plain;
}

template <class From, class Convert>
void AppendFixed(ColumnBuilder &builder, const Column &source, size_t start, size_t count, Convert convert) {
  using To = decltype(convert(From{}));
  uint8_t *__restrict target = builder.values.Extend(count * sizeof(To));
  for (size_t index = 0; index < count; index++) {
    Store(target, index, source.IsValid(start + index) ? convert(source.At<From>(start + index)) : To{});
  }
}

void AppendValues(ColumnBuilder &builder, const Column &source, size_t start, size_t count) {
  switch (builder.type.kind) {
    case Kind::Boolean:
      for (size_t index = 0; index < count; index++) {
        PushBit(builder.values, builder.rows + index, source.IsValid(start + index) && source.values[start + index]);
      }
      return;
    case Kind::Text:
    case Kind::Bytea:
      for (size_t row = start; row < start + count; row++) builder.PushBytes(StringAt(source, row));
      return;
    case Kind::Uuid: return AppendFixed<duckdb_hugeint>(builder, source, start, count, UuidFromEngine);
    case Kind::Interval: return AppendFixed<duckdb_interval>(builder, source, start, count, PlainInterval);
    default:
      return WithInteger(EngineWidth(builder.type), [&](auto zero) {
        using T = decltype(zero);
        if (builder.type.kind == Kind::Decimal)
          AppendFixed<T>(builder, source, start, count, [](T value) { return __int128(value); });
        else AppendFixed<T>(builder, source, start, count, [](T value) { return value; });
      });
  }
}

}  // namespace

void AppendVector(ColumnBuilder &builder, duckdb_vector vector, size_t start, size_t count) {
  Column source = ViewOf(vector);
  if (builder.elements) {
    for (size_t row = start; row < start + count; row++) {
      auto [offset, length] = ListAt(source, row);
      if (length > 0) AppendVector(*builder.elements, duckdb_list_vector_get_child(vector), offset, length);
      builder.EndValue();
    }
  } else {
    AppendValues(builder, source, start, count);
  }
  builder.EndRows(count, source.validity, start);
}

size_t VectorBytes(Type type, duckdb_vector vector, size_t start, size_t count) {
  if (type.GetLayout() == Layout::Bits || type.GetLayout() == Layout::Fixed) return count * type.Width();
  Column source = ViewOf(vector);
  size_t bytes = count * sizeof(int32_t);
  for (size_t row = start; row < start + count; row++) {
    if (!type.array) {
      bytes += StringAt(source, row).size();
    } else if (auto [offset, length] = ListAt(source, row); length > 0) {
      bytes += VectorBytes(type.Element(), duckdb_list_vector_get_child(vector), offset, length);
    }
  }
  return bytes;
}

}  // namespace kernel
