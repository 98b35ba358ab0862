// An array within a row. Its first part is each dimension's length and lower bound, and the others are its elements.
#include "functions/arrays/literal.h"
#include "functions/json/scanner.h"
#include "functions/text/arrays.h"
#include "types/row/field_type.h"

namespace colonnade::pg::row {
namespace {

using kernel::Shape;

std::string StoredShape(const Shape &shape) {
  std::string bounds, stored;
  for (int at = 0; at < shape.dimensions; at++)
    bounds += ToBigEndian(shape.lengths[at], 4) + ToBigEndian(shape.lowers[at], 4);
  AppendPart(stored, bounds);
  return stored;
}

Shape ShapeOfBounds(Text bounds) {
  Shape shape;
  for (; !bounds.empty(); shape.dimensions++) {
    kernel::CheckDimensions(shape.dimensions + 1);
    shape.lengths[shape.dimensions] = TakeInteger(bounds);
    shape.lowers[shape.dimensions] = TakeInteger(bounds);
  }
  return kernel::Checked(shape);
}

struct ArrayType : FieldType {
  explicit ArrayType(Member element) : oid(element.oid), element(std::move(element.type)) {}
  const uint32_t oid;
  const std::unique_ptr<FieldType> element;

  std::string Read(Text text, const Zone &zone) const override {
    List<std::string> items;
    std::string stored = StoredShape(ReadLiteral(text, items));
    for (const auto &item : items) AppendPart(stored, item ? Part(element->Read(*item, zone)) : std::nullopt);
    return stored;
  }

  std::string Write(Text stored, const Zone &zone) const override {
    const Shape shape = ShapeOfBounds(TakeField(stored).value_or(""));
    std::string text = BoundsPrefix(shape);
    AppendNested(text, shape, {}, [&](size_t) {
      CheckSize(text.size());
      if (const Part part = TakePart(stored)) AppendElement(text, element->Write(*part, zone));
      else text += "NULL";
    });
    return text;
  }

  std::string Receive(Text binary) const override {
    const uint32_t dimensions = TakeInteger(binary);
    TakeInteger(binary);  // whether it has a NULL
    CheckSentType(TakeInteger(binary), oid);
    const Shape shape = ShapeOfBounds(TakeBytes(binary, size_t{8} * dimensions));
    std::string stored = StoredShape(shape);
    for (size_t left = shape.Count(); left > 0; left--) {
      const Part part = TakePart(binary);
      AppendPart(stored, part ? Part(element->Receive(*part)) : std::nullopt);
    }
    if (!binary.empty()) FailBinary("array");
    return stored;
  }

  std::string Send(Text stored) const override {
    const Text bounds = TakeField(stored).value_or("");
    std::string items;
    bool has_null = false;
    while (!stored.empty()) {
      const Part part = TakePart(stored);
      has_null |= !part;
      AppendPart(items, part ? Part(element->Send(*part)) : std::nullopt);
    }
    return Concat({ToBigEndian(bounds.size() / 8, 4), ToBigEndian(has_null, 4), ToBigEndian(oid, 4), bounds, items});
  }

  std::string Key(Text stored) const override {
    const Shape shape = ShapeOfBounds(TakeField(stored).value_or(""));
    std::string key;
    while (!stored.empty()) {
      const Part part = TakePart(stored);
      AppendKeyPart(key, part ? Part(element->Key(*part)) : std::nullopt);
    }
    return key + '\0' + kernel::OrderOf(shape);
  }

  // The first value that is no array tells how many dimensions there are.
  std::string Populate(Text json, Part, const Zone &zone) const override {
    if (JsonKind(json) == '"') return Read(UnquoteJson(json), zone);
    Shape shape;
    for (Text first = json; shape.dimensions == 0 || JsonKind(first) == '[';) {
      kernel::CheckDimensions(shape.dimensions + 1);
      const auto items = ItemsOf(first);
      shape.lengths[shape.dimensions] = items.size();
      shape.lowers[shape.dimensions++] = 1;
      first = items.empty() ? "null" : items[0].value;
    }
    std::string items;
    AppendItems(items, json, shape, 0, zone);
    return StoredShape(kernel::Checked(shape)) + items;
  }

  static std::vector<JsonMember> ItemsOf(Text json) {
    if (JsonKind(json) != '[') Fail("22P02", "expected JSON array");
    return JsonMembers(json);
  }

  void AppendItems(std::string &stored, Text json, const Shape &shape, int depth, const Zone &zone) const {
    if (depth == shape.dimensions)
      return AppendPart(stored, JsonKind(json) == 'n' ? std::nullopt : Part(element->Populate(json, {}, zone)));
    const auto items = ItemsOf(json);
    if (int64_t(items.size()) != shape.lengths[depth]) Fail("22P02", "malformed JSON array");
    for (const auto &item : items) AppendItems(stored, item.value, shape, depth + 1, zone);
  }
};

}  // namespace

std::unique_ptr<FieldType> ArrayOf(Member element) { return std::make_unique<ArrayType>(std::move(element)); }

}  // namespace colonnade::pg::row
