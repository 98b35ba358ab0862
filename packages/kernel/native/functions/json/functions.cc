#include <stdexcept>

#include "functions/arrays/arguments.h"
#include "functions/groups.h"
#include "functions/json/scanner.h"
#include "functions/text/arrays.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

constexpr int kMaxDepth = 500;

// Of keys that repeat, the last counts.
std::optional<Text> Field(Text json, Text name) {
  std::optional<Text> found;
  if (JsonKind(json) != '{') return found;
  for (auto [key, value] : JsonMembers(json)) {
    if (Contains(key, '\\') ? UnquoteJson(key) == name : key.substr(1, key.size() - 2) == name) found = value;
  }
  return found;
}

std::optional<Text> Element(Text json, int32_t index) {
  if (JsonKind(json) != '[') return std::nullopt;
  auto elements = JsonMembers(json);
  size_t at = index < 0 ? elements.size() + index : index;
  return at < elements.size() ? std::optional(elements[at].value) : std::nullopt;
}

std::optional<Text> AtPath(Text json, const List<Text> &path) {
  std::optional<Text> value = TrimSpaces(json);
  for (const auto &step : path) {
    CheckCancelled();
    if (!value || !step) return std::nullopt;
    auto index = JsonKind(*value) == '[' ? JsonIndex(*step) : std::nullopt;
    value = index ? Element(*value, *index) : Field(*value, *step);
  }
  return value;
}

std::optional<std::string> AsText(Text value) {
  if (JsonKind(value) == 'n') return std::nullopt;
  return JsonKind(value) == '"' ? UnquoteJson(value) : std::string(value);
}

std::optional<Text> IfJson(Text text) {
  try {
    return CheckJson(text), text;
  } catch (const std::runtime_error &) {
    return std::nullopt;
  }
}

Text TypeOf(Text json) {
  switch (JsonKind(json)) {
    case '{': return "object";
    case '[': return "array";
    case '"': return "string";
    case 'n': return "null";
    case 't':
    case 'f': return "boolean";
    default: return "number";
  }
}

std::vector<JsonMember> MembersOf(Text json, Text type) {
  if (TypeOf(json) != type)
    Fail("22023", Concat({"expected a JSON ", type, ", and found a value of type ", TypeOf(json)}));
  return JsonMembers(json);
}

std::vector<Text> Elements(Text json) {
  std::vector<Text> elements;
  for (auto member : MembersOf(json, "array")) elements.push_back(member.value);
  return elements;
}

std::vector<std::string> Keys(Text json) {
  std::vector<std::string> keys;
  for (auto member : MembersOf(json, "object")) CheckCancelled(), keys.push_back(UnquoteJson(member.key));
  return keys;
}

// Each member as an array of its key and its value.
std::vector<std::string> Pairs(Text json) {
  std::vector<std::string> pairs;
  for (auto [key, value] : MembersOf(json, "object"))
    CheckCancelled(), pairs.push_back(Concat({"[", key, ",", value, "]"}));
  return pairs;
}

Text Record(Text json) { return MembersOf(json, "object"), json; }

std::vector<Text> Records(Text json) {
  std::vector<Text> records = Elements(json);
  for (Text record : records) Record(record);
  return records;
}

// The text from which a record's field is read. A string loses its quotes, unless the field holds JSON.
std::optional<std::string> FieldText(Text value, bool holds_json) {
  const auto text = AsText(value);
  return holds_json && JsonKind(value) == '"' ? QuoteJson(*text) : text;
}

// The first item at each depth says whether there is a further dimension.
void AppendItems(std::string &text, Text array, bool holds_json, int depth) {
  kernel::CheckDimensions(depth);
  const std::vector<Text> items = Elements(array);
  const bool nested = !items.empty() && JsonKind(items[0]) == '[';
  text += '{';
  for (const Text &item : items) {
    if (&item != items.data()) text += ',';
    if (nested && JsonKind(item) != '[') Fail("22P02", "expected JSON array");
    if (nested) AppendItems(text, item, holds_json, depth + 1);
    else if (const auto element = FieldText(item, holds_json)) AppendElement(text, *element);
    else text += "NULL";
    CheckSize(text.size());
  }
  text += '}';
}

// PostgreSQL's text for a JSON array of arrays, which `load` reads as one of several dimensions.
std::string ArrayLiteral(Text array) {
  std::string text;
  AppendItems(text, array, false, 1);
  return text.find_first_not_of("{},") == Text::npos ? "{}" : text;
}

std::string StripNulls(Text json, int depth) {
  CheckCancelled();
  const char kind = JsonKind(json);
  if (kind == '"') return QuoteJson(UnquoteJson(json));
  if (kind != '{' && kind != '[') return std::string(json);
  if (depth > kMaxDepth) Fail("54001", "JSON is nested more than 500 deep");
  std::string result(1, kind);
  for (auto [key, value] : JsonMembers(json)) {
    if (kind == '{' && value == "null") continue;
    if (result.size() > 1) result += ',';
    if (kind == '{') result += QuoteJson(UnquoteJson(key)) + ':';
    result += StripNulls(value, depth + 1);
  }
  return result + (kind == '{' ? '}' : ']');
}

std::string BuildArray(const List<Text> &values, Text separator) {
  std::string json = "[";
  for (const auto &value : values) {
    json.append(json.size() > 1 ? separator : "").append(value.value_or("null"));
    CheckSize(json.size());
  }
  return json + ']';
}

void AppendMember(std::string &members, const std::optional<Text> &key, const std::optional<Text> &value) {
  if (!key) Fail("22004", "null value not allowed for object key");
  if (Contains("{[", JsonKind(*key))) Fail("22023", "key value must be scalar, not array, composite, or json");
  members.append(members.empty() ? "" : ", ").append(JsonKind(*key) == '"' ? std::string(*key) : QuoteJson(*key));
  members.append(" : ").append(value.value_or("null"));
  CheckSize(members.size());
}

std::string BuildObject(const List<Text> &keys, const List<Text> &values) {
  std::string members;
  for (size_t at = 0; at < keys.size(); at++) AppendMember(members, keys[at], values.at(at));
  return "{" + members + "}";
}

std::string ObjectOfTexts(const List<Text> &keys, const List<Text> &values) {
  const Shape key_shape = ShapeOf(keys), value_shape = ShapeOf(values);
  if (key_shape.dimensions > 1 || key_shape.dimensions != value_shape.dimensions)
    FailSubscript("wrong number of array subscripts");
  if (key_shape.Count() != value_shape.Count()) FailSubscript("mismatched array dimensions");
  const auto quoted = [](const std::optional<Text> &text) {
    return text ? std::optional(QuoteJson(*text)) : std::nullopt;
  };
  std::string members;
  for (size_t at = 0; at < key_shape.Count(); at++)
    AppendMember(members, quoted(keys[key_shape.header + at]), quoted(values[value_shape.header + at]));
  return "{" + members + "}";
}

std::string ObjectOfAlternating(const List<Text> &texts) {
  const Shape shape = ShapeOf(texts);
  if (shape.dimensions > 2) FailSubscript("wrong number of array subscripts");
  if (shape.dimensions == 2 && shape.lengths[1] != 2) FailSubscript("array must have two columns");
  if (shape.Count() % 2 == 1) FailSubscript("array must have even number of elements");
  List<Text> halves[2];
  for (size_t at = 0; at < shape.Count(); at++) halves[at % 2].push_back(texts[shape.header + at]);
  return ObjectOfTexts(halves[0], halves[1]);
}

std::string ObjectOfPairs(const List<List<Text>> &pairs) {
  std::string members;
  for (const auto &pair : pairs) AppendMember(members, pair.value().at(0), pair.value().at(1));
  return "{ " + members + " }";
}

// From PostgreSQL's text to ISO 8601, with a T and with minutes in the offset.
std::string TimestampJson(Text text) {
  std::string iso(text);
  if (size_t space = iso.find(' '); space != std::string::npos) {
    iso[space] = 'T';
    size_t end = std::min(iso.find(' '), iso.size());
    if (Contains("+-", iso[end - 3])) iso.insert(end, ":00");
  }
  return QuoteJson(iso);
}

}  // namespace

void AddJsonFunctions(Registry &registry) {
  registry.Add("pg_read_json", [](Text text) { return CheckJson(text), text; });
  registry.Add("pg_try_json", IfJson);
  registry.Add("pg_json_get", Field);
  registry.Add("pg_json_get", Element);
  registry.Add("pg_json_get", AtPath);
  registry.Add("pg_json_text", AsText);
  registry.Add("pg_json_typeof", TypeOf);
  registry.Add("pg_json_array_length", [](Text json) -> int32_t { return MembersOf(json, "array").size(); });
  registry.Add("pg_json_array_elements", Elements);
  registry.Add("pg_json_object_keys", Keys);
  registry.Add("pg_json_strip_nulls", [](Text json) { return StripNulls(TrimSpaces(json), 0); });
  registry.Add("pg_json_string", QuoteJson);
  registry.Add("pg_json_float", [](Text text) { return IsLetter(text.back()) ? QuoteJson(text) : std::string(text); });
  registry.Add("pg_json_timestamp", TimestampJson);
  registry.Add("pg_json_array", BuildArray);
  registry.Add("pg_json_object", BuildObject);
  registry.Add("pg_json_object_of_texts", ObjectOfTexts);
  registry.Add("pg_json_object_of_texts", ObjectOfAlternating);
  registry.Add("pg_json_each", Pairs);
  registry.Add("pg_json_record", Record);
  registry.Add("pg_json_to_recordset", Records);
  registry.Add("pg_json_field", FieldText);
  registry.Add("pg_json_array_literal", ArrayLiteral);
  registry.Add("pg_json_pairs", ObjectOfPairs);
}

}  // namespace colonnade::pg
