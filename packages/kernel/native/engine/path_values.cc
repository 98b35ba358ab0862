#include "engine/path_values.h"

#include "functions/numbers/integer_text.h"
#include "types/jsonb/reading.h"

namespace kernel {
namespace {

namespace jsonb = colonnade::pg::jsonb;
using MaybeText = std::optional<std::string_view>;

// What it gives lasts until it is asked again.
class PathReader {
 public:
  explicit PathReader(const PathValues &path) : path_(path) {
    if (auto *compressed = std::get_if<CompressedColumn>(&path.from)) from_ = Decompress(*compressed);
    else if (auto *constant = std::get_if<Constant>(&path.from)) from_ = constant->value;
    else from_ = std::get<Column>(path.from);
  }

  MaybeText TextAt(size_t row) {
    if (!path_.holds) {
      const auto found = InDocument(row);
      if (found && !path_.only.empty() && found->TypeName() != path_.only) return std::nullopt;
      return jsonb::TextOf(found, spare_);
    }
    if (!from_.IsValid(row)) return std::nullopt;
    const Cell cell{&from_, row};
    if (path_.holds != Holds::Integers) return cell.Bytes();
    return std::string_view(digits_, std::to_chars(digits_, std::end(digits_), int64_t(cell.Integer())).ptr - digits_);
  }

  MaybeText JsonbAt(size_t row) {
    if (!path_.holds) {
      const auto found = InDocument(row);
      return found ? MaybeText(found->stored()) : std::nullopt;
    }
    const MaybeText text = TextAt(row);
    if (!text) return text;
    if (path_.holds == Holds::Booleans) spare_ = char(text == "true" ? jsonb::Kind::kTrue : jsonb::Kind::kFalse);
    else (spare_ = char(path_.holds == Holds::Strings ? jsonb::Kind::kString : jsonb::Kind::kNumber)) += *text;
    return spare_;
  }

 private:
  std::optional<jsonb::Value> InDocument(size_t row) const {
    if (std::holds_alternative<Constant>(path_.from)) row = 0;
    return from_.IsValid(row) ? jsonb::AtKeys(jsonb::Value(from_.BytesAt(row)), path_.keys) : std::nullopt;
  }

  const PathValues &path_;
  Column from_;
  std::string spare_;
  char digits_[24];
};

// The text of the bigint that a stored number equals.
MaybeText WholeText(std::string_view number) {
  int64_t value;
  const auto [end, error] = std::from_chars(number.begin(), number.end(), value);
  const size_t digits = end - number.begin();
  return error == std::errc() && number.find_first_not_of(".0", digits) == number.npos ? MaybeText(number.substr(0, digits)) : std::nullopt;
}

void PushValue(ColumnBuilder &column, std::string_view text) {
  using colonnade::pg::ReadInteger;
  switch (column.type.kind) {
    case Kind::Smallint: return column.values.Push(ReadInteger<int16_t>(text, "smallint"));
    case Kind::Integer: return column.values.Push(ReadInteger<int32_t>(text, "integer"));
    case Kind::Bigint: return column.values.Push(ReadInteger<int64_t>(text, "bigint"));
    default: return column.PushBytes(text);
  }
}

void PushBlanks(ColumnBuilder &column, size_t count) {
  if (column.type.Width() > 0) return column.values.Fill(0, count * column.type.Width());
  if (count == 0) return;
  uint8_t *ends = column.offsets.Extend(count * sizeof(int32_t));
  for (size_t index = 0, end = column.values.size(); index < count; index++) Store<int32_t>(ends, index, end);
}

}  // namespace

Column ComputePath(const PathValues &path, Type type, KeptRows &rows, size_t end) {
  PathReader reader(path);
  auto built = std::make_shared<ColumnBuilder>(type);
  built->validity.Fill(0, (end + 7) / 8);
  const uint32_t *positions = rows.Positions();
  const bool only_whole = path.only == "number";
  size_t next = 0;
  built->nulls = built->rows = end;
  for (size_t index = 0; index < rows.count(); index++) {
    const size_t row = positions ? positions[index] : rows.start() + index;
    MaybeText value = type.kind == Kind::Bytea ? reader.JsonbAt(row) : reader.TextAt(row);
    if (value && only_whole) value = WholeText(*value);
    if (!value) continue;
    PushBlanks(*built, row - std::exchange(next, row + 1));
    PushValue(*built, *value);
    built->validity.data()[row / 8] |= 1 << row % 8;
    built->nulls--;
  }
  PushBlanks(*built, end - next);
  Column column = built->View();
  column.mapping = built;
  return column;
}

}  // namespace kernel
