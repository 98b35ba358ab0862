#include "engine/to_vector.h"

#include "columns/error.h"
#include "duckdb/api.h"
#include "engine/types.h"

namespace kernel {
namespace {

// Two ways to say which rows of an array a vector has.
struct Stretch {
  size_t start, count;
  size_t operator[](size_t index) const { return start + index; }
};

struct Picked {
  const uint32_t *positions;
  size_t count;
  size_t operator[](size_t index) const { return positions[index]; }
};

template <class Rows>
void WriteStrings(const Column &column, bool lasting, Rows rows, duckdb_vector vector) {
  auto *strings = static_cast<duckdb_string_t *>(duckdb_vector_get_data(vector));
  std::memset(strings, 0, rows.count * sizeof(duckdb_string_t));
  for (size_t index = 0; index < rows.count; index++) {
    std::string_view bytes = column.BytesAt(rows[index]);
    auto &string = strings[index].value;
    string.inlined.length = bytes.size();
    if (bytes.size() <= kInlinedBytes) {
      CopyBytes(string.inlined.inlined, bytes.data(), bytes.size());
    } else if (lasting) {
      std::memcpy(string.pointer.prefix, bytes.data(), sizeof(string.pointer.prefix));
      string.pointer.ptr = const_cast<char *>(bytes.data());
    } else {
      duckdb_unsafe_vector_assign_string_element_len(vector, index, bytes.data(), bytes.size());
    }
  }
}

template <class Rows, class ValueAt>
void Generate(duckdb_vector vector, Rows rows, ValueAt value_at) {
  void *__restrict target = duckdb_vector_get_data(vector);
  for (size_t index = 0; index < rows.count; index++) Store(target, index, value_at(rows[index]));
}

uint8_t *WritableValidity(duckdb_vector vector) {
  duckdb_vector_ensure_validity_writable(vector);
  return reinterpret_cast<uint8_t *>(duckdb_vector_get_validity(vector));
}

template <class Rows>
void WriteValidity(const Column &column, Rows rows, duckdb_vector vector) {
  if (!column.validity) return;
  uint8_t *target = WritableValidity(vector);
  size_t copied = std::is_same_v<Rows, Stretch> && rows[0] % 8 == 0 ? rows.count / 8 : 0;
  std::memcpy(target, column.validity + rows[0] / 8, copied);
  for (size_t index = copied * 8; index < rows.count; index++) {
    target[index / 8] &= ~(!column.IsValid(rows[index]) << index % 8);
  }
}

template <class Rows>
void WriteNumbers(const Column &column, Rows rows, size_t width, duckdb_vector vector) {
  WithInteger(column.width, [&](auto from) {
    WithInteger(width, [&](auto to) {
      Generate(vector, rows,
               [values = column.values](size_t row) { return decltype(to)(Load<decltype(from)>(values, row)); });
    });
  });
}

template <class Rows>
void WriteValues(Type type, const Column &column, bool lasting, Rows rows, duckdb_vector vector) {
  switch (type.kind) {
    case Kind::Boolean: return Generate(vector, rows, [&](size_t row) { return GetBit(column.values, row); });
    case Kind::Text: return WriteStrings(column, lasting, rows, vector);
    // DuckDB sizes the sort key of a blob by its bytes, and then reads them again, so they must not be a file's.
    case Kind::Bytea: return WriteStrings(column, lasting && !column.mapping, rows, vector);
    case Kind::Uuid:
      return Generate(vector, rows, [&](size_t row) { return UuidToEngine(column.At<duckdb_hugeint>(row)); });
    case Kind::Interval:
      return Generate(vector, rows, [&](size_t row) {
        auto [months, days, nanoseconds] = column.At<Interval>(row);
        return duckdb_interval{months, days, nanoseconds / 1000};
      });
    default: return WriteNumbers(column, rows, EngineWidth(type), vector);
  }
}

void WriteConstant(Type type, const Column &value, size_t count, duckdb_vector vector) {
  WriteValues(type, value, true, Stretch{0, 1}, vector);
  WithInteger(EngineWidth(type), [&](auto zero) {
    Generate(vector, Stretch{0, count},
             [first = Load<decltype(zero)>(duckdb_vector_get_data(vector), 0)](size_t) { return first; });
  });
}

}  // namespace

void VectorWriter::Write(const Source &source, bool lasting, const uint32_t *positions, size_t start, size_t count,
                         duckdb_vector vector) {
  if (positions) WriteSource(source, lasting, Picked{positions, count}, vector);
  else WriteSource(source, lasting, Stretch{start, count}, vector);
}

template <class Rows>
void VectorWriter::WriteSource(const Source &source, bool lasting, Rows rows, duckdb_vector vector) {
  if (auto *column = std::get_if<Column>(&source)) {
    WriteColumn(*column, lasting, rows, vector);
  } else if (auto *constant = std::get_if<Constant>(&source)) {
    if (!type_.array) return WriteConstant(type_, constant->value, rows.count, vector);
    std::vector<uint32_t> first(rows.count);
    WriteColumn(constant->value, true, Picked{first.data(), first.size()}, vector);
  } else if (auto *counter = std::get_if<Counter>(&source)) {
    Generate(vector, rows, [first = counter->first](size_t row) { return int64_t(first + row); });
  } else {
    std::memset(WritableValidity(vector), 0, (rows.count + 7) / 8);
  }
}

template <class Rows>
void VectorWriter::WriteColumn(const Column &column, bool lasting, Rows rows, duckdb_vector vector) {
  if (column.child && !type_.array) return WriteCodes(column, rows, vector);
  WriteValidity(column, rows, vector);
  if (!type_.array) return WriteValues(type_, column, lasting, rows, vector);
  std::vector<uint32_t> elements;
  Generate(vector, rows, [&](size_t row) {
    auto [start, length] = column.ExtentOf(row);
    for (size_t at = 0; at < length; at++) elements.push_back(start + at);
    return duckdb_list_entry{elements.size() - length, length};
  });
  if (duckdb_list_vector_reserve(vector, elements.size()) == DuckDBError) throw SqlError("53200", "out of memory");
  duckdb_list_vector_set_size(vector, elements.size());
  if (elements.empty()) return;
  VectorWriter(type_.Element())
      .WriteColumn(*column.child, lasting, Picked{elements.data(), elements.size()},
                   duckdb_list_vector_get_child(vector));
}

// DuckDB keeps NULL in the dictionary, so here it is one more word. A dictionary is never compressed.
template <class Rows>
void VectorWriter::WriteCodes(const Column &column, Rows rows, duckdb_vector vector) {
  const Column &words = *column.child;
  bool has_null = column.validity;
  if (dictionary_source_ != std::pair(words.offsets, has_null)) {
    dictionary_source_ = {words.offsets, has_null};
    duckdb_vector target = dictionary_.emplace(LogicalType(type_), words.rows + has_null).Words();
    WriteValues(type_, words, true, Stretch{0, words.rows}, target);
    if (has_null) WritableValidity(target)[words.rows / 8] &= ~(1 << words.rows % 8);
  }
  Selection selection(rows.count);
  sel_t *__restrict positions = selection.positions();
  WithInteger(column.width, [&, values = column.values, last = words.LastCode()](auto zero) {
    for (size_t index = 0; index < rows.count; index++)
      positions[index] = std::min<uint32_t>(Load<decltype(zero)>(values, rows[index]), last);
  });
  for (size_t index = 0; has_null && index < rows.count; index++) {
    if (!column.IsValid(rows[index])) positions[index] = words.rows;
  }
  dictionary_->Select(selection, rows.count, vector);
}

}  // namespace kernel
