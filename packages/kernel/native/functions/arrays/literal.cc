#include "functions/arrays/literal.h"

#include "functions/arrays/arguments.h"
#include "functions/text/arrays.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

class LiteralReader {
 public:
  explicit LiteralReader(Text text) : text_(text), cursor_{text} {}

  Shape ReadBounds() {
    Shape shape;
    while (Take('[')) {
      kernel::CheckDimensions(shape.dimensions + 1);
      int64_t lower = 1, upper = ReadBound();
      if (cursor_.Take(':')) lower = upper, upper = ReadBound();
      if (!cursor_.Take(']')) Malformed();
      if (upper < lower) FailSubscript("upper bound cannot be less than lower bound");
      shape.lengths[shape.dimensions] = upper - lower + 1;
      shape.lowers[shape.dimensions++] = lower;
    }
    return shape;
  }

  Shape Read() {
    const Shape declared = ReadBounds();
    if ((declared.dimensions > 0 && !Take('=')) || !Take('{')) Malformed();
    if (!Take('}')) ReadItems(0);
    cursor_.TakeWhile(IsSpace);
    if (!cursor_.Done()) Malformed();
    if (declared.dimensions > 0 && declared.lengths != found_.lengths) Malformed();
    return kernel::Checked(declared.dimensions > 0 ? declared : found_);
  }

  List<std::string> elements;

 private:
  [[noreturn]] void Malformed() const { FailOn("22P02", "malformed array literal", text_); }

  bool Take(char wanted) { return cursor_.TakeWhile(IsSpace), cursor_.Take(wanted); }

  int64_t ReadBound() {
    const bool negative = cursor_.Take('-');
    if (!negative) cursor_.Take('+');
    if (!IsDigit(cursor_.Peek())) Malformed();
    int64_t value = 0;
    for (; IsDigit(cursor_.Peek()); cursor_.at++) {
      value = 10 * value + (cursor_.Peek() - '0');
      if (value > int64_t{INT32_MAX} + negative) Fail("54000", "array bound is out of integer range");
    }
    return negative ? -value : value;
  }

  // From after an opening brace to after its closing one.
  void ReadItems(int depth) {
    kernel::CheckDimensions(depth + 1);
    int64_t count = 0;
    do {
      const bool nested = Take('{');
      if (!nested && found_.dimensions == 0) found_.dimensions = depth + 1;
      if (found_.dimensions > 0 && nested != (depth + 1 < found_.dimensions)) Malformed();
      if (nested) ReadItems(depth + 1);
      else elements.push_back(ReadElement());
      count++, pace_.Step();
    } while (Take(','));
    if (!Take('}') || (found_.lengths[depth] != 0 && found_.lengths[depth] != count)) Malformed();
    found_.lengths[depth] = count;
    found_.lowers[depth] = 1;
  }

  std::optional<std::string> ReadElement() {
    const bool quoted = cursor_.Take('"');
    std::string element;
    size_t kept = 0;
    bool escaped = false;
    while (quoted ? !cursor_.Take('"') : cursor_.Peek() != ',' && cursor_.Peek() != '}') {
      const bool backslash = cursor_.Take('\\');
      const char c = cursor_.Peek();
      if (cursor_.Done() || (!quoted && !backslash && (c == '{' || c == '"'))) Malformed();
      element += c;
      cursor_.at++;
      escaped |= backslash;
      if (quoted || backslash || !IsSpace(c)) kept = element.size();
    }
    if (!quoted && kept == 0) Malformed();
    element.resize(kept);
    if (!quoted && !escaped && kept == 4 && Lower(element) == "null") return std::nullopt;
    return element;
  }

  Text text_;
  Cursor cursor_;
  Shape found_;
  Pace pace_;
};

List<std::string> ReadArray(Text text) {
  LiteralReader reader(text);
  const std::vector<bool> bits = kernel::HeaderOf(reader.Read());
  if (ShapeOf(reader.elements).header > 0)
    Fail("0A000", "an array whose NULLs spell the header of another array is not supported");
  List<std::string> header;
  for (bool bit : bits) header.push_back(bit ? std::optional<std::string>("") : std::nullopt);
  reader.elements.insert(reader.elements.begin(), header.begin(), header.end());
  return std::move(reader.elements);
}

List<std::string> ReadElements(Text text) {
  LiteralReader reader(text);
  reader.Read();
  return std::move(reader.elements);
}

std::optional<std::string> ReadShape(Text text) {
  const Shape shape = LiteralReader(text).Read();
  return shape.IsPlain() ? std::nullopt : std::optional(BoundsText(shape));
}

std::string ArrayText(const List<Text> &list) {
  const Shape shape = ShapeOf(list);
  std::string text = BoundsPrefix(shape);
  AppendNested(text, shape, {}, [&](size_t index) {
    CheckSize(text.size());
    if (const auto &element = list[shape.header + index]) AppendElement(text, *element);
    else text += "NULL";
  });
  return text;
}

std::string ArrayJson(const List<Text> &documents, bool pretty) {
  const Shape shape = ShapeOf(documents);
  std::string json;
  AppendNested(json, shape, {'[', ']', pretty ? ",\n " : ","},
               [&](size_t index) { CheckSize((json += documents[shape.header + index].value_or("null")).size()); });
  return json;
}

}  // namespace

Shape ReadLiteral(Text text, List<std::string> &elements) {
  LiteralReader reader(text);
  const Shape shape = reader.Read();
  elements = std::move(reader.elements);
  return shape;
}

std::string BoundsText(const Shape &shape) {
  std::string text;
  for (int at = 0; at < shape.dimensions; at++)
    text += Concat({"[", std::to_string(shape.lowers[at]), ":", std::to_string(shape.Upper(at)), "]"});
  return text;
}

Shape ReadBounds(Text text) { return LiteralReader(text).ReadBounds(); }

std::string BoundsPrefix(const Shape &shape) {
  const auto lowers = shape.lowers.begin();
  return std::count(lowers, lowers + shape.dimensions, 1) == shape.dimensions ? "" : BoundsText(shape) + '=';
}

void AddArrayLiterals(Registry &registry) {
  registry.Add("pg_read_array", ReadArray);
  registry.Add("pg_read_elements", ReadElements);
  registry.Add("pg_read_shape", ReadShape);
  registry.Add("pg_array_text", ArrayText);
  registry.Add("pg_array_json", ArrayJson);
}

}  // namespace colonnade::pg
