#include "columns/shape.h"
#include "functions/numbers/decimal.h"
#include "postgres/epoch.h"
#include "postgres/numeric.h"
#include "postgres/values.h"
#include "types/codec.h"

namespace kernel {
namespace {

void AppendScalar(Buffer &out, const ResultColumn &result, const Column &column, size_t row) {
  if (result.numeric) return AppendNumeric(out, column.BytesAt(row));
  switch (result.type.kind) {
    case Kind::Boolean: return out.Push<uint8_t>(GetBit(column.values, row));
    case Kind::Smallint: return PushBigEndian(out, column.At<int16_t>(row));
    case Kind::Integer:
    case Kind::Real: return PushBigEndian(out, column.At<int32_t>(row));
    case Kind::Bigint:
    case Kind::Double:
    case Kind::Time: return PushBigEndian(out, column.At<int64_t>(row));
    case Kind::Decimal:
      return AppendNumeric(out, colonnade::pg::ToString({column.At<__int128>(row), result.type.scale}));
    case Kind::Date: return PushBigEndian(out, ToPostgresEpoch(column.At<int32_t>(row)));
    case Kind::Timestamp:
    case Kind::Timestamptz: return PushBigEndian(out, ToPostgresEpoch(column.At<int64_t>(row)));
    case Kind::Interval: {
      auto [months, days, nanoseconds] = column.At<Interval>(row);
      PushBigEndian(out, nanoseconds / 1000);
      PushBigEndian(out, days);
      return PushBigEndian(out, months);
    }
    default: {
      // A result holds the text of a type that has a codec.
      const std::string_view bytes = column.BytesAt(row);
      auto *codec = colonnade::pg::CodecOf(result.type);
      return AppendBytes(out, codec ? codec->Send(codec->Read(bytes)) : bytes);
    }
  }
}

void AppendArray(Buffer &out, const ResultColumn &result, size_t row) {
  const Column &elements = *result.values.child;
  const Shape shape = ShapeOf(result.values, row);
  const size_t start = result.values.Offset(row) + shape.header, end = result.values.Offset(row + 1);
  bool has_null = false;
  for (size_t at = start; at < end; at++) has_null |= !elements.IsValid(at);
  for (uint32_t field : {uint32_t(shape.dimensions), uint32_t{has_null}, result.element_oid}) PushBigEndian(out, field);
  for (int at = 0; at < shape.dimensions; at++) {
    PushBigEndian<int32_t>(out, shape.lengths[at]);
    PushBigEndian<int32_t>(out, shape.lowers[at]);
  }
  for (size_t at = start; at < end; at++) {
    if (elements.IsValid(at)) WithLength(out, 0, [&] { AppendScalar(out, result, elements, at); });
    else PushBigEndian<int32_t>(out, -1);
  }
}

}  // namespace

void AppendBinary(Buffer &out, const ResultColumn &column, size_t row) {
  if (column.type.array) AppendArray(out, column, row);
  else AppendScalar(out, column, column.values, row);
}

}  // namespace kernel
