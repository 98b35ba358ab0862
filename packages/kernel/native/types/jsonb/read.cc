#include "functions/json/scanner.h"
#include "functions/numbers/decimal.h"
#include "functions/text/characters.h"
#include "types/jsonb/members.h"
#include "types/jsonb/text.h"

namespace colonnade::pg::jsonb {
namespace {

constexpr int64_t kMostWholeDigits = 131072;
constexpr int64_t kMostFractionDigits = 16383;

// Reads text that is known to be JSON. All sizes are found before a byte is placed, so nothing is copied at each level.
class Reader : Cursor {
 public:
  explicit Reader(Text json) : Cursor{json} {}

  std::string Stored() {
    const Part root = ReadValue(1);
    std::string stored;
    stored.reserve(root.bytes);
    Append(stored, root);
    return stored;
  }

 private:
  // A key or a scalar is at `start` in `leaves_`. The parts of an array or an object are at `start` in `parts_`.
  struct Part {
    uint32_t start, bytes;
    uint32_t count = 0;
    Kind container = Kind::kNull;
  };
  struct Pair {
    Part key, value;
  };

  Text Leaf(Part part) const { return Text(leaves_).substr(part.start, part.bytes); }

  void SkipSeparators() {
    TakeWhile([](char c) { return c <= ' ' || c == ',' || c == ':'; });
  }

  Part LeafFrom(size_t start) {
    if (leaves_.size() > text.size()) CheckBytes(leaves_.size());
    return {uint32_t(start), uint32_t(leaves_.size() - start)};
  }

  void ReadString() {
    const size_t start = at++;
    bool escaped = false;
    while (TakeWhile([](char c) { return c != '"' && c != '\\'; }), !Take('"')) at += 2, escaped = true;
    if (escaped) leaves_ += UnquoteJson(Since(start));
    else leaves_ += text.substr(start + 1, at - start - 2);
  }

  void ReadNumber() {
    const Text written = TakeWhile([](char c) { return IsAlphanumeric(c) || c == '-' || c == '+' || c == '.'; });
    const bool is_plain = written.size() <= kMostFractionDigits && !StartsWith(written, "-0") &&
                          std::none_of(written.begin(), written.end(), IsLetter);
    if (is_plain) leaves_ += written;
    else if (const auto plain = PlainNumber(written)) leaves_ += *plain;
    else Fail("22003", "value overflows numeric format");
  }

  Part ReadValue(int depth) {
    SkipSeparators();
    if (Take('[')) return ReadArray(depth);
    if (Take('{')) return ReadObject(depth);
    const size_t start = leaves_.size();
    if (Peek() == '"') leaves_ += char(Kind::kString), ReadString();
    else if (!IsLetter(Peek())) leaves_ += char(Kind::kNumber), ReadNumber();
    else leaves_ += char(Take("null") ? Kind::kNull : Take("true") ? Kind::kTrue : (Take("false"), Kind::kFalse));
    return LeafFrom(start);
  }

  Part ReadArray(int depth) {
    CheckDepth(depth);
    const size_t first = elements_.size();
    while (SkipSeparators(), !Take(']')) elements_.push_back(ReadValue(depth + 1));
    const size_t start = parts_.size();
    parts_.insert(parts_.end(), elements_.begin() + first, elements_.end());
    elements_.resize(first);
    return ContainerFrom(start, Kind::kArray);
  }

  Part ReadObject(int depth) {
    CheckDepth(depth);
    const size_t first = pairs_.size();
    while (SkipSeparators(), !Take('}')) {
      const size_t start = leaves_.size();
      ReadString();
      pairs_.push_back({LeafFrom(start), ReadValue(depth + 1)});
    }
    const auto begin = pairs_.begin() + first;
    const auto end = SortMembers(begin, pairs_.end(), [&](const Pair &pair) { return Leaf(pair.key); });
    const size_t start = parts_.size();
    for (auto pair = begin; pair != end; ++pair) parts_.push_back(pair->key);
    for (auto pair = begin; pair != end; ++pair) parts_.push_back(pair->value);
    pairs_.resize(first);
    return ContainerFrom(start, Kind::kObject);
  }

  size_t BytesOfParts(size_t start, size_t count) const {
    size_t bytes = 0;
    for (size_t index = 0; index < count; index++) bytes += parts_[start + index].bytes;
    return bytes;
  }

  Part ContainerFrom(size_t start, Kind kind) const {
    const size_t count = parts_.size() - start, within = BytesOfParts(start, count);
    const size_t bytes = Header(count, within).size() + within;
    CheckBytes(bytes);
    return {uint32_t(start), uint32_t(bytes), uint32_t(count), kind};
  }

  void Append(std::string &out, Part part) {
    pace.Step();
    if (part.container == Kind::kNull) return void(out += Leaf(part));
    const Header header(part.count, BytesOfParts(part.start, part.count));
    header.Append(out, part.container, [&](size_t index) { return parts_[part.start + index].bytes; });
    for (size_t index = 0; index < part.count; index++) Append(out, parts_[part.start + index]);
  }

  std::string leaves_;
  std::vector<Part> parts_;
  // Of the arrays and objects that are still open.
  std::vector<Part> elements_;
  std::vector<Pair> pairs_;
};

}  // namespace

std::string Read(Text json) {
  CheckBytes(json.size());
  CheckJson(json);
  return Reader(json).Stored();
}

std::optional<std::string> PlainNumber(Text written) {
  Cursor cursor{written};
  const bool negative = cursor.TakeSign();
  std::string digits(cursor.TakeWhile(IsDigit));
  const Text fraction = cursor.Take('.') ? cursor.TakeWhile(IsDigit) : "";
  int64_t exponent = 0;
  if (cursor.Take('e') || cursor.Take('E')) {
    const int sign = cursor.TakeSign() ? -1 : 1;
    exponent = sign * DigitsValue(cursor.Rest());
  }
  digits.append(fraction).erase(0, digits.find_first_not_of('0'));
  const int64_t scale = int64_t(fraction.size()) - exponent;
  if (exponent >= INT32_MAX / 2 || scale > kMostFractionDigits) return std::nullopt;
  if (!digits.empty() && int64_t(digits.size()) - scale > kMostWholeDigits) return std::nullopt;
  return PlacePoint(negative && !digits.empty(), digits, scale);
}

}  // namespace colonnade::pg::jsonb
