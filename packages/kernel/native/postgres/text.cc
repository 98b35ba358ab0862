#include <charconv>

#include "functions/arrays/literal.h"
#include "functions/numbers/decimal.h"
#include "functions/numbers/floats.h"
#include "functions/text/arrays.h"
#include "functions/time/output.h"
#include "functions/time/text.h"
#include "postgres/values.h"
#include "types/codec.h"

namespace kernel {
namespace {

namespace pg = colonnade::pg;

void AppendInteger(Buffer &out, int64_t value) {
  char digits[64];
  out.Append(digits, std::to_chars(digits, std::end(digits), value).ptr - digits);
}

// The common numbers are written here without the strings that the general functions make.
void AppendDecimal(Buffer &out, __int128 digits, int scale) {
  if (pg::Magnitude(digits) >> 63 || scale > 18) return AppendBytes(out, pg::ToString({digits, scale}));
  char text[64];
  char *const end = text + 24, *start = end;
  uint64_t rest = pg::Magnitude(digits);
  for (int place = 0; rest > 0 || place <= scale; place++, rest /= 10) {
    if (place == scale && scale > 0) *--start = '.';
    *--start = '0' + rest % 10;
  }
  if (digits < 0) *--start = '-';
  out.Append(start, end - start);
}

// No two decimals of up to 15 digits are the same double, so one that reads back as the value is its shortest text.
void AppendDouble(Buffer &out, double value) {
  const double millionths = std::nearbyint(value * 1e6);
  if (!(std::abs(value) >= 1e-4 && std::abs(value) < 1e9 && millionths / 1e6 == value)) {
    return AppendBytes(out, pg::FloatText(value));
  }
  int64_t digits = millionths;
  int scale = 6;
  for (; scale > 0 && digits % 10 == 0; scale--) digits /= 10;
  AppendDecimal(out, digits, scale);
}

template <class... Values>
void AppendMoment(Buffer &out, const Values &...values) {
  char text[pg::kMaxMomentText];
  out.Append(text, pg::Write(text, values...) - text);
}

void AppendHex(Buffer &out, std::string_view bytes) {
  uint8_t *digits = out.Extend(2 * bytes.size());
  for (uint8_t byte : bytes) {
    *digits++ = "0123456789abcdef"[byte >> 4];
    *digits++ = "0123456789abcdef"[byte & 15];
  }
}

void AppendUuid(Buffer &out, std::string_view bytes) {
  for (size_t group : {4, 2, 2, 2}) {
    AppendHex(out, bytes.substr(0, group));
    out.Push('-');
    bytes.remove_prefix(group);
  }
  AppendHex(out, bytes);
}

void AppendArray(Buffer &out, Type type, const Column &column, size_t row, const Zone &zone) {
  const Shape shape = ShapeOf(column, row);
  const size_t first = column.Offset(row) + shape.header;
  std::string text = pg::BoundsPrefix(shape);
  Buffer element;
  pg::AppendNested(text, shape, {}, [&](size_t index) {
    if (!column.child->IsValid(first + index)) return void(text += "NULL");
    element.Clear();
    AppendText(element, type.Element(), *column.child, first + index, zone);
    pg::AppendElement(text, {reinterpret_cast<char *>(element.data()), element.size()});
  });
  AppendBytes(out, text);
}

}  // namespace

void AppendText(Buffer &out, Type type, const Column &column, size_t row, const Zone &zone) {
  if (type.array) return AppendArray(out, type, column, row, zone);
  switch (type.kind) {
    case Kind::Boolean: return out.Push(GetBit(column.values, row) ? 't' : 'f');
    case Kind::Smallint: return AppendInteger(out, column.At<int16_t>(row));
    case Kind::Integer: return AppendInteger(out, column.At<int32_t>(row));
    case Kind::Bigint: return AppendInteger(out, column.At<int64_t>(row));
    case Kind::Real: return AppendBytes(out, pg::FloatText(column.At<float>(row)));
    case Kind::Double: return AppendDouble(out, column.At<double>(row));
    case Kind::Decimal: return AppendDecimal(out, column.At<__int128>(row), type.scale);
    case Kind::Numeric: throw std::logic_error("a result holds a numeric that is not text");
    case Kind::Text: return AppendBytes(out, column.BytesAt(row));
    case Kind::Bytea:
      if (auto *codec = pg::CodecOf(type)) return AppendBytes(out, codec->Write(column.BytesAt(row)));
      AppendBytes(out, "\\x");
      return AppendHex(out, column.BytesAt(row));
    case Kind::Date: return AppendMoment(out, pg::Date{column.At<int32_t>(row)});
    case Kind::Time: return AppendMoment(out, pg::Time{column.At<int64_t>(row)});
    case Kind::Timestamp: return AppendMoment(out, pg::Timestamp{column.At<int64_t>(row)});
    case Kind::Timestamptz: return AppendMoment(out, pg::Instant{column.At<int64_t>(row)}, zone);
    case Kind::Uuid: return AppendUuid(out, column.BytesAt(row));
    case Kind::Interval: {
      auto [months, days, nanoseconds] = column.At<Interval>(row);
      return AppendBytes(out, pg::IntervalText({months, days, nanoseconds / 1000}));
    }
  }
}

}  // namespace kernel
