// The functions that look into a document. None reads more of it than the way to what it gives.
#include "types/jsonb/reading.h"

#include <algorithm>

#include "functions/json/scanner.h"
#include "types/jsonb/compare.h"
#include "types/jsonb/groups.h"
#include "types/jsonb/text.h"

namespace colonnade::pg::jsonb {
namespace {

using Found = std::optional<Value>;

Found Step(Value value, Text key) { return value.Field(key); }

// To PostgreSQL, a scalar at the top level is an array of itself.
Found Step(Value value, int32_t index) {
  return value.IsScalar() && (index == 0 || index == -1) ? value : value.Element(index);
}

Found Step(Value value, const List<Text> &path) {
  Found found = value;
  for (const auto &step : path) {
    if (!found || !step) return std::nullopt;
    const auto index = found->Is(Kind::kArray) ? JsonIndex(*step) : std::nullopt;
    found = index ? found->Element(*index) : found->Field(*step);
  }
  return found;
}

std::optional<std::string> AsText(Found value) {
  std::string spare;
  const auto text = TextOf(value, spare);
  return text ? std::optional(std::string(*text)) : std::nullopt;
}

template <class Selector>
void AddStep(Registry &registry) {
  registry.Add("pg_jsonb_get", [](Bytes value, const Selector &selector) {
    const Found found = Step(value, selector);
    return found ? std::optional(Bytes{found->stored()}) : std::nullopt;
  });
  registry.Add("pg_jsonb_get_text",
               [](Bytes value, const Selector &selector) { return AsText(Step(value, selector)); });
}

Value Expect(Value value, Text type) {
  if (value.TypeName() != type)
    Fail("22023", Concat({"expected a JSON ", type, ", and found a value of type ", value.TypeName()}));
  return value;
}

// What `make(value, index)` gives for each part of an array or an object.
template <class Make>
auto EachPart(Text type, Make make) {
  return [=](Bytes bytes) {
    const Value value = Expect(bytes, type);
    std::vector<decltype(make(value, 0))> made;
    Pace pace;
    for (size_t at = 0; at < value.size(); at++, pace.Step()) made.push_back(make(value, at));
    return made;
  };
}

Value CastFrom(Value value, Text kind, Text type) {
  if (value.TypeName() != kind) Fail("22023", Concat({"cannot cast jsonb ", value.TypeName(), " to type ", type}));
  return value;
}

}  // namespace

void AddReadingFunctions(Registry &registry) {
  AddStep<Text>(registry);
  AddStep<int32_t>(registry);
  AddStep<List<Text>>(registry);
  registry.Add("pg_jsonb_typeof", [](Bytes value) { return Value(value).TypeName(); });
  registry.Add("pg_jsonb_pretty", [](Bytes value) { return Write(value, true); });
  registry.Add("pg_jsonb_array_length", [](Bytes value) -> int32_t { return Expect(value, "array").size(); });
  registry.Add("pg_jsonb_number", [](Bytes value, Text type) { return CastFrom(value, "number", type).text(); });
  registry.Add("pg_jsonb_boolean", [](Bytes value) { return CastFrom(value, "boolean", "boolean").Is(Kind::kTrue); });

  registry.Add("pg_jsonb_contains", [](Bytes whole, Bytes part) { return Contains(whole, part); });
  registry.Add("pg_jsonb_exists", [](Bytes value, Text key) { return HasKey(value, key); });
  registry.Add("pg_jsonb_exists_any", [](Bytes value, const List<Text> &keys) {
    return std::any_of(keys.begin(), keys.end(), [&](const auto &key) { return key && HasKey(value, *key); });
  });
  registry.Add("pg_jsonb_exists_all", [](Bytes value, const List<Text> &keys) {
    return std::all_of(keys.begin(), keys.end(), [&](const auto &key) { return !key || HasKey(value, *key); });
  });

  registry.Add("pg_jsonb_object_keys", EachPart("object", [](Value object, size_t at) { return object.KeyAt(at); }));
  registry.Add("pg_jsonb_array_elements",
               EachPart("array", [](Value array, size_t at) { return Bytes{array.At(at).stored()}; }));
  registry.Add("pg_jsonb_array_elements_text",
               EachPart("array", [](Value array, size_t at) { return AsText(array.At(at)); }));
  registry.Add("pg_jsonb_each", EachPart("object", [](Value object, size_t at) {
                 return Blob{ArrayOf({Value(ScalarOf(Kind::kString, object.KeyAt(at))), object.At(at)})};
               }));
  registry.Add("pg_jsonb_record", [](Bytes value) { return Bytes{Expect(value, "object").stored()}; });
  registry.Add("pg_jsonb_to_recordset", EachPart("array", [](Value array, size_t at) {
                 return Bytes{Expect(array.At(at), "object").stored()};
               }));
}

}  // namespace colonnade::pg::jsonb
