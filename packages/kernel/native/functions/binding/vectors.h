// Reads and writes DuckDB's flat vectors as the types of values.h.
#pragma once

#include <cstring>
#include <memory>
#include <type_traits>

#include "duckdb/api.h"
#include "functions/numbers/decimal.h"
#include "functions/values.h"

namespace colonnade::pg {

struct Type {
  duckdb_type id;
  int lists = 0;
  int width = 0;
  int scale = 0;

  constexpr bool IsUnbounded() const { return lists > 0 || id == DUCKDB_TYPE_VARCHAR || id == DUCKDB_TYPE_BLOB; }
};

template <class T, class = void>
inline constexpr Type kType = {DUCKDB_TYPE_INVALID};
template <>
inline constexpr Type kType<bool> = {DUCKDB_TYPE_BOOLEAN};
template <>
inline constexpr Type kType<int16_t> = {DUCKDB_TYPE_SMALLINT};
template <>
inline constexpr Type kType<int32_t> = {DUCKDB_TYPE_INTEGER};
template <>
inline constexpr Type kType<int64_t> = {DUCKDB_TYPE_BIGINT};
template <>
inline constexpr Type kType<uint64_t> = {DUCKDB_TYPE_UBIGINT};
template <>
inline constexpr Type kType<float> = {DUCKDB_TYPE_FLOAT};
template <>
inline constexpr Type kType<double> = {DUCKDB_TYPE_DOUBLE};
template <>
inline constexpr Type kType<Text> = {DUCKDB_TYPE_VARCHAR};
template <>
inline constexpr Type kType<std::string> = {DUCKDB_TYPE_VARCHAR};
template <>
inline constexpr Type kType<Bytes> = {DUCKDB_TYPE_BLOB};
template <>
inline constexpr Type kType<Blob> = {DUCKDB_TYPE_BLOB};
template <>
inline constexpr Type kType<Uuid> = {DUCKDB_TYPE_UUID};
template <>
inline constexpr Type kType<Date> = {DUCKDB_TYPE_DATE};
template <>
inline constexpr Type kType<Time> = {DUCKDB_TYPE_TIME};
template <>
inline constexpr Type kType<Timestamp> = {DUCKDB_TYPE_TIMESTAMP};
template <>
inline constexpr Type kType<Instant> = {DUCKDB_TYPE_TIMESTAMP_TZ};
template <>
inline constexpr Type kType<Interval> = {DUCKDB_TYPE_INTERVAL};
template <>
inline constexpr Type kType<Numeric> = {DUCKDB_TYPE_HUGEINT};
template <>
inline constexpr Type kType<Decimal> = {DUCKDB_TYPE_ANY};
template <class T>
inline constexpr Type kType<std::optional<T>> = kType<T>;
template <class T>
inline constexpr Type kType<std::vector<T>> = {kType<T>.id, kType<T>.lists + 1};
template <class T>
using IfParsed = std::enable_if_t<std::is_base_of_v<ParsedFromText, T>>;
template <class T>
inline constexpr Type kType<T, IfParsed<T>> = {DUCKDB_TYPE_VARCHAR};

class VectorReader {
 public:
  explicit VectorReader(duckdb_vector vector)
      : data_(static_cast<const char *>(duckdb_vector_get_data(vector))),
        validity_(duckdb_vector_get_validity(vector)) {}

  // Whether the function can be called for this row. If not, its result is NULL.
  bool Usable(idx_t row) const { return !validity_ || (validity_[row / 64] >> (row % 64) & 1); }
  bool AllUsable() const { return !validity_; }

 protected:
  // DuckDB aligns 128-bit values to only 8 bytes.
  template <class T>
  T Load(idx_t row) const {
    T value;
    std::memcpy(&value, data_ + row * sizeof(T), sizeof(T));
    return value;
  }

  Text LoadText(idx_t row) const {
    const auto &value = reinterpret_cast<const duckdb_string_t *>(data_)[row].value;
    uint32_t length = value.inlined.length;
    return {length <= sizeof value.inlined.inlined ? value.inlined.inlined : value.pointer.ptr, length};
  }

 private:
  const char *data_;
  const uint64_t *validity_;
};

template <class T, class = void>
struct Reader : VectorReader {
  using VectorReader::VectorReader;
  T Get(idx_t row) const {
    if constexpr (std::is_same_v<T, Text> || std::is_same_v<T, Bytes>) return T{LoadText(row)};
    else return Load<T>(row);
  }
};

template <class T>
struct Reader<T, IfParsed<T>> : VectorReader {
  using VectorReader::VectorReader;
  const T &Get(idx_t row) {
    // The rows of a constant are the same 16 bytes.
    if (!parsed_ || Load<int128>(row) != Load<int128>(row_)) Parse(row);
    return *parsed_;
  }
  __attribute__((noinline)) void Parse(idx_t row) {
    if (!parsed_ || LoadText(row) != LoadText(row_)) parsed_ = std::make_unique<T>(LoadText(row));
    row_ = row;
  }
  idx_t row_ = 0;
  std::unique_ptr<T> parsed_;
};

template <class T>
struct Reader<std::optional<T>> {
  explicit Reader(duckdb_vector vector) : inner_(vector) {}
  bool Usable(idx_t) const { return true; }
  bool AllUsable() const { return true; }
  std::optional<T> Get(idx_t row) { return inner_.Usable(row) ? std::optional<T>(inner_.Get(row)) : std::nullopt; }
  Reader<T> inner_;
};

template <class T>
struct Reader<std::vector<T>> : VectorReader {
  explicit Reader(duckdb_vector vector) : VectorReader(vector), elements_(duckdb_list_vector_get_child(vector)) {}
  std::vector<T> Get(idx_t row) {
    auto entry = Load<duckdb_list_entry>(row);
    std::vector<T> list;
    list.reserve(entry.length);
    Pace pace;
    for (idx_t at = 0; at < entry.length; at++, pace.Step()) list.push_back(elements_.Get(entry.offset + at));
    return list;
  }
  Reader<T> elements_;
};

// Reads any number type. Only casts pass it floats, which count for the digits that PostgreSQL gives them.
template <>
struct Reader<Decimal> : VectorReader {
  explicit Reader(duckdb_vector vector);
  Decimal Get(idx_t row) const {
    if (storage_ == DUCKDB_TYPE_BIGINT) return {Load<int64_t>(row), scale_};
    return GetOther(row);
  }
  Decimal GetOther(idx_t row) const;
  duckdb_type storage_;
  int scale_ = 0;
};

void WriteNull(duckdb_vector vector, idx_t row);

// Makes room for the elements of one row of a list, and gives the place of the first.
idx_t AppendList(duckdb_vector vector, idx_t row, idx_t length);

class Writer {
 public:
  explicit Writer(duckdb_vector vector) : vector_(vector), data_(static_cast<char *>(duckdb_vector_get_data(vector))) {}

  void Set(idx_t row, std::nullopt_t) { WriteNull(vector_, row); }
  void Set(idx_t row, Text text) {
    duckdb_unsafe_vector_assign_string_element_len(vector_, row, text.data(), text.size());
  }
  void Set(idx_t row, const std::string &text) { Set(row, Text(text)); }
  void Set(idx_t row, Bytes bytes) { Set(row, bytes.data); }
  void Set(idx_t row, const Blob &blob) { Set(row, blob.data); }

  template <class T>
  void Set(idx_t row, const std::optional<T> &value) {
    if (value) Set(row, *value);
    else WriteNull(vector_, row);
  }

  template <class T>
  void Set(idx_t row, const std::vector<T> &list) {
    idx_t at = AppendList(vector_, row, list.size());
    Writer elements(duckdb_list_vector_get_child(vector_));
    Pace pace;
    for (const T &element : list) pace.Step(), elements.Set(at++, element);
  }

  template <class T>
  void Set(idx_t row, const T &value) {
    std::memcpy(data_ + row * sizeof(T), &value, sizeof(T));
  }

 private:
  duckdb_vector vector_;
  char *data_;
};

}  // namespace colonnade::pg
