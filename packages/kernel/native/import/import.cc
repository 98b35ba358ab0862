#include "import/import.h"

#include "columns/plain_list.h"
#include "import/scalars.h"

namespace kernel {
namespace {

// NULLs, codes and views take few bytes to send, so what they expand to has its own limits.
constexpr size_t kMaxRows = 1 << 26;
constexpr size_t kMaxBytes = 1 << 30;

void Require(bool holds, const char *problem) {
  if (!holds) throw SqlError("22P03", std::string("invalid Arrow data: ") + problem);
}

size_t BytesNeeded(const ForeignArray &array) {
  if (array.format == Format::Bits) return (array.rows + 7) / 8;
  bool has_offsets = array.format == Format::Strings || array.format == Format::Lists;
  return (array.rows + (has_offsets && array.rows > 0)) * array.width;
}

void CheckSizes(const ForeignArray &array) {
  if (array.rows > kMaxRows) throw SqlError("54000", "an Arrow array cannot have more than 67108864 values");
  if (array.elements) CheckSizes(*array.elements);
  if (array.format == Format::Null) return;
  Require(array.nulls == 0 || array.buffers[0].size() >= (array.rows + 7) / 8, "a validity bitmap is too short");
  if (array.format == Format::FixedLists)
    Require(array.elements->rows >= array.rows * array.width, "a list is too short");
  else Require(array.buffers[1].size() >= BytesNeeded(array), "a buffer is too short");
}

// Appends some rows of an array whose sizes are checked. It never reads what lies under a NULL.
class Importer {
 public:
  Importer(ColumnBuilder &builder, const ForeignArray &array, size_t start, size_t end)
      : builder_(builder), array_(array), start_(start), end_(end) {}

  // Whether the rows are in the plain encoding as they are, which most are. If not, they are taken one by one, and may
  // be refused.
  bool IsPlain() const {
    if (array_.nulls > 0 || array_.dictionary) return false;
    if (array_.format == Format::Strings) return array_.width == sizeof(int32_t) && HasPlainStrings();
    if (array_.width != builder_.type.Width()) return false;
    if (array_.format == Format::Float) return true;
    if (array_.format != Format::Signed) return false;
    switch (builder_.type.kind) {
      case Kind::Smallint:
      case Kind::Integer:
      case Kind::Bigint: return true;
      case Kind::Decimal:
        return AreWithin<__int128>(1 - PowerOfTen(builder_.type.precision), PowerOfTen(builder_.type.precision) - 1);
      case Kind::Date: return AreWithin<int32_t>(kFirstDay, kLastDay);
      case Kind::Timestamp:
      case Kind::Timestamptz:
        return array_.unit == kMicrosecond && AreWithin<int64_t>(kFirstDay * (kDay / kMicrosecond), INT64_MAX);
      default: return false;
    }
  }

  void Run() {
    if (start_ == end_) return;
    if (IsPlain()) return builder_.Append(PlainView(), start_, end_ - start_);
    if (array_.dictionary) return AppendCodes();
    switch (builder_.type.GetLayout()) {
      case Layout::Bits: AppendBits(); break;
      case Layout::Fixed: AppendFixed(); break;
      case Layout::Bytes: AppendStrings(); break;
      case Layout::List: AppendLists(); break;
    }
    builder_.EndRows(end_ - start_, [&](size_t index) { return IsValid(start_ + index); });
  }

 private:
  const uint8_t *Data(size_t buffer) const { return reinterpret_cast<const uint8_t *>(array_.buffers[buffer].data()); }

  bool IsValid(size_t row) const {
    return array_.format != Format::Null && (array_.nulls == 0 || GetBit(Data(0), row));
  }

  template <class T>
  T At(size_t row) const {
    return Load<T>(Data(1), row);
  }

  Column PlainView() const {
    Column view;
    view.offsets = array_.format == Format::Strings ? Data(1) : nullptr;
    view.values = Data(view.offsets ? 2 : 1);
    view.width = array_.width;
    return view;
  }

  template <class T>
  bool AreWithin(T least, T greatest) const {
    bool within = true;
    for (size_t row = start_; row < end_; row++) within &= (least <= At<T>(row)) & (At<T>(row) <= greatest);
    return within;
  }

  bool HasPlainStrings() const {
    bool ordered = At<int32_t>(start_) >= 0;
    for (size_t row = start_; row < end_; row++) ordered &= At<int32_t>(row) <= At<int32_t>(row + 1);
    size_t from = At<int32_t>(start_), to = At<int32_t>(end_);
    if (!ordered || to > array_.buffers[2].size()) return false;
    if (builder_.type.kind != Kind::Text) return true;
    std::string_view text = array_.buffers[2].substr(from, to - from);
    if (IsAsciiWithoutNul(text)) return true;
    // The whole is checked at once, so no string may begin within a character.
    for (size_t row = start_; row < end_; row++) {
      if (size_t at = At<int32_t>(row); at < to && (Data(2)[at] & 0xc0) == 0x80) return false;
    }
    return IsText(text);
  }

  __int128 IntegerAt(size_t row) const {
    if (array_.width == 32) {
      __int128 low = At<__int128>(2 * row);
      if (At<__int128>(2 * row + 1) != low >> 127) throw SqlError("22003", "numeric field overflow");
      return low;
    }
    __int128 value = WithInteger(array_.width, [&](auto zero) -> __int128 { return At<decltype(zero)>(row); });
    return array_.format == Format::Unsigned ? value & ((__int128(1) << 8 * array_.width) - 1) : value;
  }

  // The offsets of a row, checked even if it is NULL, so that no two rows overlap.
  std::pair<size_t, size_t> RangeAt(size_t row, size_t limit) const {
    if (array_.format == Format::FixedLists) return {row * array_.width, (row + 1) * array_.width};
    __int128 from = IntegerAt(row), to = IntegerAt(row + 1);
    Require(0 <= from && from <= to && to <= limit, "an offset is out of order or out of bounds");
    return {from, to};
  }

  std::string_view ViewAt(size_t row) const {
    struct View {
      uint32_t length, prefix, buffer, offset;
    };
    auto [length, prefix, buffer, offset] = At<View>(row);
    if (length <= 12) return array_.buffers[1].substr(row * sizeof(View) + sizeof(length), length);
    size_t index = size_t{buffer} + 2;
    Require(index < array_.buffers.size() && size_t{offset} + length <= array_.buffers[index].size(),
            "a view is out of bounds");
    return array_.buffers[index].substr(offset, length);
  }

  std::string_view StringAt(size_t row) const {
    if (array_.format == Format::Strings) {
      auto [from, to] = RangeAt(row, array_.buffers[2].size());
      return IsValid(row) ? array_.buffers[2].substr(from, to - from) : "";
    }
    if (!IsValid(row)) return "";
    return array_.format == Format::StringViews ? ViewAt(row)
                                                : array_.buffers[1].substr(row * array_.width, array_.width);
  }

  Interval IntervalAt(size_t row) const {
    switch (array_.format) {
      case Format::Months: return {At<int32_t>(row), 0, 0};
      case Format::DayTime: return ImportInterval(0, At<int32_t>(2 * row), At<int32_t>(2 * row + 1), 1'000'000);
      case Format::MonthDayNano: {
        auto [months, days, nanoseconds] = At<Interval>(row);
        return ImportInterval(months, days, nanoseconds, 1);
      }
      default: return ImportInterval(0, 0, IntegerAt(row), array_.unit);
    }
  }

  template <class ValueAt>
  void Generate(ValueAt value_at) {
    using T = decltype(value_at(0));
    uint8_t *target = builder_.values.Extend((end_ - start_) * sizeof(T));
    for (size_t row = start_; row < end_; row++) Store(target, row - start_, IsValid(row) ? value_at(row) : T{});
  }

  void AppendFixed() {
    switch (builder_.type.kind) {
      case Kind::Smallint: return Generate([&](size_t row) { return int16_t(IntegerAt(row)); });
      case Kind::Integer: return Generate([&](size_t row) { return int32_t(IntegerAt(row)); });
      case Kind::Bigint: return Generate([&](size_t row) { return int64_t(IntegerAt(row)); });
      case Kind::Real:
        return Generate([&](size_t row) { return array_.width == 2 ? ImportHalf(At<uint16_t>(row)) : At<float>(row); });
      case Kind::Double: return Generate([&](size_t row) { return At<double>(row); });
      case Kind::Decimal:
        return Generate([&, limit = PowerOfTen(builder_.type.precision)](size_t row) {
          return ImportDecimal(IntegerAt(row), limit);
        });
      case Kind::Numeric: return Generate([&](size_t row) { return ImportNumeric(At<__int128>(row)); });
      case Kind::Date: return Generate([&](size_t row) { return ImportDate(IntegerAt(row), array_.unit); });
      case Kind::Time: return Generate([&](size_t row) { return ImportTime(IntegerAt(row), array_.unit); });
      case Kind::Interval: return Generate([&](size_t row) { return IntervalAt(row); });
      case Kind::Uuid: return Generate([&](size_t row) { return At<__int128>(row); });
      default: return Generate([&](size_t row) { return ImportTimestamp(IntegerAt(row), array_.unit); });
    }
  }

  void AppendBits() {
    for (size_t row = start_; row < end_; row++) {
      PushBit(builder_.values, builder_.rows + row - start_, IsValid(row) && GetBit(Data(1), row));
    }
  }

  void AppendStrings() {
    for (size_t row = start_; row < end_; row++) {
      std::string_view bytes = StringAt(row);
      if (builder_.type.kind == Kind::Text) CheckText(bytes);
      builder_.PushBytes(bytes);
    }
  }

  void AppendLists() {
    for (size_t row = start_; row < end_; row++) {
      auto [from, to] = RangeAt(row, array_.elements->rows);
      const size_t first = builder_.elements->rows;
      if (IsValid(row)) Importer(*builder_.elements, *array_.elements, from, to).Run();
      if (!array_.may_be_shaped) RefuseSpelledHeader(*builder_.elements, first);
      builder_.EndValue();
    }
  }

  void AppendCodes() {
    std::vector<Cell> cells(end_ - start_);
    for (size_t row = start_; row < end_; row++) {
      if (!IsValid(row)) continue;
      __int128 code = IntegerAt(row);
      Require(0 <= code && code < array_.dictionary->rows, "a dictionary index is out of bounds");
      cells[row - start_] = {&*array_.dictionary, size_t(code)};
    }
    builder_.Gather(cells);
  }

  ColumnBuilder &builder_;
  const ForeignArray &array_;
  size_t start_;
  size_t end_;
};

}  // namespace

bool IsUsableInPlace(Type type, const ForeignArray &array, size_t rows) {
  Require(array.rows == rows, "a column's length is not its batch's");
  CheckSizes(array);
  if (rows == 0 || type.array) return false;
  if (array.format == Format::Strings && Load<int32_t>(reinterpret_cast<const uint8_t *>(array.buffers[1].data()), 0) != 0)
    return false;
  ColumnBuilder unused(type);
  return Importer(unused, array, 0, rows).IsPlain();
}

PackedBatch Import(const std::vector<Type> &types, const std::vector<ForeignArray> &arrays, size_t rows) {
  Require(rows <= kMaxRows || !arrays.empty(), "a batch has an impossible length");
  BatchBuilder batch(types);
  batch.rows = rows;
  size_t bytes = 0;
  for (size_t index = 0; index < arrays.size(); index++) {
    Require(arrays[index].rows == rows, "a column's length is not its batch's");
    CheckSizes(arrays[index]);
    Importer(batch.columns[index], arrays[index], 0, rows).Run();
    bytes += batch.columns[index].Bytes();
    if (bytes > kMaxBytes) throw SqlError("54000", "an Arrow batch cannot hold more than 1 GB");
  }
  return batch.Finish();
}

}  // namespace kernel
