#include "foreign/postgres_reader.h"

#include "columns/plain_list.h"
#include "import/scalars.h"
#include "postgres/epoch.h"
#include "postgres/numeric.h"
#include "types/codec.h"

namespace kernel {
namespace {

namespace pg = colonnade::pg;

constexpr size_t kMessageHeader = 5;
constexpr std::string_view kSignature("PGCOPY\n\377\r\n\0", 11);
// The start of the copy, a notice, a changed setting and a notification.
constexpr std::string_view kSkippedMessages = "HNSA";

// Zero if it varies. A value of another width was written for another type.
size_t SentWidth(Type type) {
  if (type.array || type.kind == Kind::Decimal || type.kind == Kind::Numeric) return 0;
  return type.kind == Kind::Boolean ? 1 : type.GetLayout() == Layout::Fixed ? type.Width() : 0;
}

}  // namespace

std::string_view PostgresReader::Take(std::string_view &bytes, size_t count) {
  if (count > bytes.size()) FailFormat();
  const std::string_view taken(bytes.data(), count);
  bytes.remove_prefix(count);
  return taken;
}

template <class T>
T PostgresReader::Take(std::string_view &bytes) {
  const char *data = Take(bytes, sizeof(T)).data();
  std::make_unsigned_t<T> value = 0;
  for (size_t at = 0; at < sizeof(T); at++) value = value << 8 | uint8_t(data[at]);
  return value;
}

size_t PostgresReader::ReadNext(std::string_view bytes) {
  const char kind = bytes[0];
  stopped = kind != 'd' && kSkippedMessages.find(kind) == kSkippedMessages.npos;
  if (stopped || bytes.size() < kMessageHeader) return 0;
  bytes.remove_prefix(1);
  const int32_t length = Take<int32_t>(bytes);
  if (length < 4) FailFormat();
  if (bytes.size() < size_t(length) - 4) return 0;
  if (kind == 'd') ReadRow(bytes.substr(0, length - 4));
  return size_t(length) + 1;
}

// A message holds one row. The first has the file's header before it, and the last has only the trailer.
void PostgresReader::ReadRow(std::string_view row) {
  if (!std::exchange(started_, true)) {
    if (Take(row, kSignature.size()) != kSignature || Take<int32_t>(row) != 0) FailFormat();
    Take(row, Take<uint32_t>(row));
  }
  const int16_t fields = Take<int16_t>(row);
  if (fields == -1) return;
  if (size_t(fields) != rows.columns.size()) FailFormat();
  for (ColumnBuilder &column : rows.columns) ReadField(column, row);
  rows.rows++;
}

void PostgresReader::ReadField(ColumnBuilder &column, std::string_view &bytes) const {
  const int32_t length = Take<int32_t>(bytes);
  if (length == -1) return PushNull(column);
  if (const size_t width = SentWidth(column.type); width > 0 && size_t(length) != width) FailFormat();
  if (column.type.array) ReadArray(column, Take(bytes, length));
  else ReadScalar(column, Take(bytes, length));
  EndValid(column);
}

void PostgresReader::ReadArray(ColumnBuilder &column, std::string_view value) const {
  const int32_t dimensions = Take<int32_t>(value);
  Take(value, 8);  // whether it has a NULL, and the type of its elements
  if (dimensions < 0) FailFormat();
  CheckDimensions(dimensions);
  Shape shape{dimensions};
  for (int at = 0; at < dimensions; at++) {
    shape.lengths[at] = Take<int32_t>(value);
    shape.lowers[at] = Take<int32_t>(value);
  }
  shape = Checked(shape);
  const size_t start = column.elements->rows;
  for (bool bit : HeaderOf(shape)) PushZero(*column.elements, bit);
  for (size_t left = shape.Count(); left > 0; left--) ReadField(*column.elements, value);
  if (shape.IsPlain()) RefuseSpelledHeader(*column.elements, start);
  column.EndValue();
}

void PostgresReader::ReadScalar(ColumnBuilder &column, std::string_view value) const {
  const Type type = column.type;
  Buffer &out = column.values;
  if (auto *codec = pg::CodecOf(type)) {
    const std::string stored = codec->Receive(value);
    return column.PushBytes(type.kind == Kind::Text ? codec->Write(stored) : stored);
  }
  switch (type.kind) {
    case Kind::Boolean: return PushBit(out, column.rows, Take<int8_t>(value) != 0);
    case Kind::Smallint: return out.Push(Take<int16_t>(value));
    case Kind::Integer:
    case Kind::Real: return out.Push(Take<int32_t>(value));
    case Kind::Bigint:
    case Kind::Double: return out.Push(Take<int64_t>(value));
    case Kind::Decimal:
    case Kind::Numeric: {
      const std::optional<__int128> number = ReceiveNumber(value, type, rounds_);
      if (!number) FailFormat();
      return out.Push(*number);
    }
    case Kind::Text: CheckText(value); [[fallthrough]];
    case Kind::Bytea: return column.PushBytes(value);
    case Kind::Date: return out.Push(ImportDate(FromPostgresEpoch(Take<int32_t>(value)), kDay));
    case Kind::Time: return out.Push(ImportTime(Take<int64_t>(value), kMicrosecond));
    case Kind::Timestamp:
    case Kind::Timestamptz: return out.Push(ImportTimestamp(FromPostgresEpoch(Take<int64_t>(value)), kMicrosecond));
    case Kind::Interval: {
      const int64_t microseconds = Take<int64_t>(value);
      const int32_t days = Take<int32_t>(value), months = Take<int32_t>(value);
      return out.Push(ImportInterval(months, days, microseconds, kMicrosecond));
    }
    case Kind::Uuid: return out.Append(Take(value, 16).data(), 16);
  }
}

}  // namespace kernel
