#include "engine/to_vector.h"

#include "columns/error.h"
#include "engine/types.h"

namespace kernel {
namespace {

void WriteStrings(const Column &column, size_t start, size_t count, duckdb_vector vector) {
  auto *strings = static_cast<duckdb_string_t *>(duckdb_vector_get_data(vector));
  std::memset(strings, 0, count * sizeof(duckdb_string_t));
  for (size_t index = 0; index < count; index++) {
    std::string_view bytes = column.BytesAt(start + index);
    auto &string = strings[index].value;
    string.inlined.length = bytes.size();
    if (bytes.size() <= kInlinedBytes) {
      CopyBytes(string.inlined.inlined, bytes.data(), bytes.size());
    } else {
      std::memcpy(string.pointer.prefix, bytes.data(), sizeof(string.pointer.prefix));
      string.pointer.ptr = const_cast<char *>(bytes.data());
    }
  }
}

template <class ValueAt>
void Generate(duckdb_vector vector, size_t count, ValueAt value_at) {
  void *__restrict target = duckdb_vector_get_data(vector);
  for (size_t index = 0; index < count; index++) Store(target, index, value_at(index));
}

uint8_t *WritableValidity(duckdb_vector vector) {
  duckdb_vector_ensure_validity_writable(vector);
  return reinterpret_cast<uint8_t *>(duckdb_vector_get_validity(vector));
}

void WriteValidity(const Column &column, size_t start, size_t count, duckdb_vector vector) {
  if (!column.validity) return;
  uint8_t *target = WritableValidity(vector);
  size_t copied = start % 8 == 0 ? count / 8 : 0;
  std::memcpy(target, column.validity + start / 8, copied);
  for (size_t index = copied * 8; index < count; index++) {
    target[index / 8] &= ~(!column.IsValid(start + index) << index % 8);
  }
}

void WriteNumbers(const Column &column, size_t start, size_t count, size_t width, duckdb_vector vector) {
  const uint8_t *source = column.values + start * column.width;
  if (column.width == width) {
    std::memcpy(duckdb_vector_get_data(vector), source, count * width);
    return;
  }
  WithInteger(column.width, [&](auto from) {
    WithInteger(width, [&](auto to) {
      Generate(vector, count, [=](size_t index) { return decltype(to)(Load<decltype(from)>(source, index)); });
    });
  });
}

void WriteValues(Type type, const Column &column, size_t start, size_t count, duckdb_vector vector) {
  switch (type.kind) {
    case Kind::Boolean:
      return Generate(vector, count, [&](size_t index) { return GetBit(column.values, start + index); });
    case Kind::Text:
    case Kind::Bytea: return WriteStrings(column, start, count, vector);
    case Kind::Uuid:
      return Generate(vector, count,
                      [&](size_t index) { return UuidToEngine(column.At<duckdb_hugeint>(start + index)); });
    case Kind::Interval:
      return Generate(vector, count, [&](size_t index) {
        auto [months, days, nanoseconds] = column.At<Interval>(start + index);
        return duckdb_interval{months, days, nanoseconds / 1000};
      });
    default: return WriteNumbers(column, start, count, EngineWidth(type), vector);
  }
}

void WriteConstant(Type type, const Column &value, size_t count, duckdb_vector vector) {
  WriteValues(type, value, 0, 1, vector);
  WithInteger(EngineWidth(type), [&](auto zero) {
    Generate(vector, count,
             [first = Load<decltype(zero)>(duckdb_vector_get_data(vector), 0)](size_t) { return first; });
  });
}

}  // namespace

void VectorWriter::Write(const Source &source, size_t start, size_t count, duckdb_vector vector) {
  if (auto *column = std::get_if<Column>(&source)) {
    WriteColumn(*column, start, count, vector);
  } else if (auto *constant = std::get_if<Constant>(&source)) {
    WriteConstant(type_, constant->value, count, vector);
  } else if (auto *counter = std::get_if<Counter>(&source)) {
    Generate(vector, count, [first = counter->first + start](size_t index) { return int64_t(first + index); });
  } else {
    std::memset(WritableValidity(vector), 0, (count + 7) / 8);
  }
}

void VectorWriter::WriteColumn(const Column &column, size_t start, size_t count, duckdb_vector vector) {
  if (column.child && !type_.array) return WriteCodes(column, start, count, vector);
  WriteValidity(column, start, count, vector);
  if (!type_.array) return WriteValues(type_, column, start, count, vector);
  size_t first = column.Offset(start), elements = column.Offset(start + count) - first;
  Generate(vector, count, [&](size_t index) {
    return duckdb_list_entry{column.Offset(start + index) - first, column.Length(start + index)};
  });
  if (duckdb_list_vector_reserve(vector, elements) == DuckDBError) throw SqlError("53200", "out of memory");
  duckdb_list_vector_set_size(vector, elements);
  if (elements == 0) return;
  VectorWriter(type_.Element()).WriteColumn(*column.child, first, elements, duckdb_list_vector_get_child(vector));
}

// DuckDB keeps NULL in the dictionary, so here it is one more word.
void VectorWriter::WriteCodes(const Column &column, size_t start, size_t count, duckdb_vector vector) {
  const Column &words = *column.child;
  bool has_null = column.validity;
  if (dictionary_source_ != std::pair(words.offsets, has_null)) {
    dictionary_source_ = {words.offsets, has_null};
    duckdb_vector target = dictionary_.emplace(type_, words.rows + has_null).Words();
    WriteValues(type_, words, 0, words.rows, target);
    if (has_null) WritableValidity(target)[words.rows / 8] &= ~(1 << words.rows % 8);
  }
  Selection selection(count);
  sel_t *__restrict positions = selection.positions();
  WithInteger(column.width, [&](auto zero) {
    for (size_t index = 0; index < count; index++) positions[index] = column.At<decltype(zero)>(start + index);
  });
  for (size_t index = 0; has_null && index < count; index++) {
    if (!column.IsValid(start + index)) positions[index] = words.rows;
  }
  dictionary_->Select(selection, count, vector);
}

}  // namespace kernel
