// The codec of rows, and the functions that make them and take them apart.
#include "functions/binding/registry.h"
#include "functions/json/scanner.h"
#include "import/scalars.h"
#include "types/codec.h"
#include "types/row/field_type.h"

namespace colonnade::pg::row {
namespace {

struct RowCodec : Codec {
  explicit RowCodec(Text fields) : type(FieldTypeOf(Concat({"row:", fields}))) {}
  const std::unique_ptr<FieldType> type;

  std::string Read(Text text) const override { return type->Read(text, kUtc); }
  std::string Write(Text stored) const override { return type->Write(stored, kUtc); }
  std::string Receive(Text binary) const override { return type->Receive(binary); }
  std::string Send(Text stored) const override { return type->Send(stored); }
  std::string Key(Text stored) const override { return type->Key(stored); }
};

// For a row that another system has cast to text, and so sends as text even in its binary format.
struct RowTextCodec : RowCodec {
  using RowCodec::RowCodec;
  std::string Receive(Text text) const override { return kernel::CheckText(text), Read(text); }
};

struct Shape : ParsedFromText {
  explicit Shape(Text specification) : type(FieldTypeOf(specification)) {}
  const std::unique_ptr<FieldType> type;
};

Blob Make(const List<Bytes> &parts) {
  Blob row;
  for (const auto &part : parts) AppendPart(row.data, part ? Part(part->data) : std::nullopt);
  return row;
}

Part PartAt(Bytes row, int32_t position) {
  for (; position > 0; position--) TakeField(row.data);
  return TakeField(row.data);
}

int32_t CountValues(Bytes row) {
  int32_t count = 0;
  while (!row.data.empty()) count += TakePart(row.data).has_value();
  return count;
}

// A NULL row becomes one of NULLs first.
Blob WithPart(std::optional<Bytes> old, int32_t position, std::optional<Bytes> part) {
  Text rest = old ? old->data : "";
  Blob row;
  for (; position > 0; position--) AppendPart(row.data, TakeField(rest));
  TakeField(rest);
  AppendPart(row.data, part ? Part(part->data) : std::nullopt);
  row.data += rest;
  return row;
}

std::optional<Blob> Populate(std::optional<Bytes> old, std::optional<Text> json, const Shape &shape, const Zone &zone) {
  if (!json) return old ? std::optional(Blob{std::string(old->data)}) : std::nullopt;
  if (JsonKind(*json) != '{') Fail("22023", "a row can only be filled from a JSON object");
  return Blob{shape.type->Populate(*json, old ? Part(old->data) : std::nullopt, zone)};
}

std::vector<Blob> PopulateEach(std::optional<Bytes> old, Text json, const Shape &shape, const Zone &zone) {
  if (JsonKind(json) != '[') Fail("22023", "rows can only be filled from a JSON array");
  std::vector<Blob> rows;
  for (const auto &element : JsonMembers(json)) rows.push_back(*Populate(old, element.value, shape, zone));
  return rows;
}

// The fields' binary forms, for the operators that compare those.
Blob Image(Bytes row, const Shape &shape) {
  const std::string binary = shape.type->Send(row.data);
  Text rest = binary;
  Blob image;
  for (int32_t left = TakeInteger(rest); left > 0; left--) TakeInteger(rest), AppendKeyPart(image.data, TakePart(rest));
  return image;
}

// The keys are JSON already.
std::string RowJson(const List<Text> &keys, const List<Text> &values) {
  std::string json = "{";
  for (size_t at = 0; at < keys.size(); at++) {
    json.append(at > 0 ? "," : "").append(*keys[at]).append(":").append(values.at(at).value_or("null"));
    CheckSize(json.size());
  }
  return json + '}';
}

std::string OnLines(Text json, bool pretty) {
  if (!pretty) return std::string(json);
  std::string lines(1, json.front());
  for (const auto &[key, value] : JsonMembers(json))
    lines.append(lines.size() > 1 ? ",\n " : "").append(key).append(key.empty() ? "" : ":").append(value);
  return lines + json.back();
}

void AddFunctions(Registry &registry) {
  registry.Add("pg_row", Make);
  registry.Add("pg_row_with", WithPart);
  registry.Add("pg_row_bytes", [](Text text) { return Bytes{text}; });
  registry.Add("pg_row_part_text", PartAt);
  registry.Add("pg_row_part", [](Bytes row, int32_t position) {
    const Part part = PartAt(row, position);
    return part ? std::optional(Bytes{*part}) : std::nullopt;
  });
  registry.Add("pg_row_image", Image);
  registry.Add("pg_row_values", CountValues);
  registry.Add("pg_row_read",
               [](Text text, const Shape &shape, const Zone &zone) { return Blob{shape.type->Read(text, zone)}; });
  registry.Add("pg_row_write",
               [](Bytes row, const Shape &shape, const Zone &zone) { return shape.type->Write(row.data, zone); });
  registry.Add("pg_row_populate", Populate);
  registry.Add("pg_row_populate_each", PopulateEach);
  registry.Add("pg_row_json", RowJson);
  registry.Add("pg_json_on_lines", OnLines);
}

const TypeRegistration kRow(
    "row", [](Text fields) { return std::unique_ptr<Codec>(new RowCodec(fields)); }, AddFunctions);
const TypeRegistration kRowText(
    "rowtext", [](Text fields) { return std::unique_ptr<Codec>(new RowTextCodec(fields)); }, [](Registry &) {});

}  // namespace
}  // namespace colonnade::pg::row
