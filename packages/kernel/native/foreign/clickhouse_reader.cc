#include "foreign/clickhouse_reader.h"

#include "functions/numbers/decimal.h"
#include "columns/plain_list.h"
#include "import/scalars.h"

namespace kernel {
namespace {

constexpr uint64_t kLongest = 1 << 30;

size_t WidthOf(Kind kind) { return kind == Kind::Boolean ? 1 : kind == Kind::Real ? 4 : kind == Kind::Decimal ? 16 : 8; }

template <class T>
T LoadValue(std::string_view bytes) {
  T value;
  std::memcpy(&value, bytes.data(), sizeof(T));
  return value;
}

template <class T>
T Narrowed(std::string_view bytes, const std::string &name) {
  const auto value = LoadValue<int64_t>(bytes);
  if (T(value) != value) throw SqlError("22003", name + " out of range");
  return value;
}

}  // namespace

// The first pass finds whether the row is whole, so that the second never leaves a part of one.
size_t ClickHouseReader::ReadNext(std::string_view bytes) {
  std::string_view rest = bytes;
  for (ColumnBuilder &column : rows.columns)
    if (!ReadValue<false>(column, rest)) return 0;
  const size_t size = bytes.size() - rest.size();
  for (ColumnBuilder &column : rows.columns) ReadValue<true>(column, bytes);
  rows.rows++;
  return size;
}

bool ClickHouseReader::TakeLength(std::string_view &bytes, uint64_t &length) {
  length = 0;
  for (int shift = 0; !bytes.empty(); shift += 7) {
    const uint8_t byte = bytes[0];
    bytes.remove_prefix(1);
    length |= uint64_t(byte & 0x7f) << shift;
    if (length > kLongest || shift > 28) FailFormat();
    if (byte < 0x80) return true;
  }
  return false;
}

template <bool store>
bool ClickHouseReader::ReadValue(ColumnBuilder &column, std::string_view &bytes) {
  uint64_t length = WidthOf(column.type.kind);
  if (column.type.array) {
    if (!TakeLength(bytes, length)) return false;
    for (uint64_t at = 0; at < length; at++)
      if (!ReadValue<store>(*column.elements, bytes)) return false;
    if (store) RefuseSpelledHeader(*column.elements, column.elements->rows - length), column.EndValue();
  } else {
    if (bytes.empty()) return false;
    const uint8_t null = bytes[0];
    stopped = null > 1;
    if (stopped) return false;
    bytes.remove_prefix(1);
    if (null && store) PushNull(column);
    if (null) return true;
    if (column.type.GetLayout() == Layout::Bytes && !TakeLength(bytes, length)) return false;
    if (bytes.size() < length) return false;
    if (store) PushScalar(column, bytes.substr(0, length));
    bytes.remove_prefix(length);
  }
  if (store) EndValid(column);
  return true;
}

void ClickHouseReader::PushScalar(ColumnBuilder &column, std::string_view value) {
  Buffer &out = column.values;
  switch (column.type.kind) {
    case Kind::Boolean: return PushBit(out, column.rows, value[0] != 0);
    case Kind::Smallint: return out.Push(Narrowed<int16_t>(value, "smallint"));
    case Kind::Integer: return out.Push(Narrowed<int32_t>(value, "integer"));
    case Kind::Bigint:
    case Kind::Real:
    case Kind::Double: return out.Append(value.data(), value.size());
    case Kind::Decimal:
      return out.Push(ImportDecimal(LoadValue<__int128>(value), colonnade::pg::kPowersOfTen[column.type.precision]));
    case Kind::Text: CheckText(value); [[fallthrough]];
    case Kind::Bytea: return column.PushBytes(value);
    case Kind::Date: return out.Push(ImportDate(LoadValue<int64_t>(value), kDay));
    case Kind::Timestamp:
    case Kind::Timestamptz: return out.Push(ImportTimestamp(LoadValue<int64_t>(value), kMicrosecond));
    default: throw std::logic_error("this type is not read from ClickHouse");
  }
}

}  // namespace kernel
