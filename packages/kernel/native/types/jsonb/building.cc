// The functions that make a document from others.
#include <algorithm>
#include <deque>
#include <unordered_set>

#include "functions/json/scanner.h"
#include "types/jsonb/groups.h"
#include "types/jsonb/value.h"

namespace colonnade::pg::jsonb {
namespace {

Value OrNull(const std::optional<Bytes> &value) { return value ? Value(*value) : kNull; }

Blob BuildArray(const List<Bytes> &values) {
  std::vector<Value> elements;
  for (const auto &value : values) elements.push_back(OrNull(value));
  return CheckedDepth(ArrayOf(elements));
}

// A key is a string, or any other scalar, whose text then serves.
Blob BuildObject(const List<Text> &keys, const List<Bytes> &values) {
  std::deque<std::string> names;
  std::vector<Member> members;
  Pace pace;
  for (size_t at = 0; at < keys.size(); at++, pace.Step()) {
    if (!keys[at]) Fail("22023", "an object's key must not be null");
    const Text key = JsonKind(*keys[at]) == '"' ? names.emplace_back(UnquoteJson(*keys[at])) : *keys[at];
    members.push_back({key, OrNull(values.at(at))});
  }
  return CheckedDepth(ObjectOf(std::move(members)));
}

// Each pair is the bytes of a key's JSON, and a value.
Blob ObjectOfPairs(const List<List<Bytes>> &pairs) {
  List<Text> keys;
  List<Bytes> values;
  for (const auto &pair : pairs) {
    const auto &key = pair.value().at(0);
    keys.push_back(key ? std::optional(key->data) : std::nullopt);
    values.push_back(pair->at(1));
  }
  return BuildObject(keys, values);
}

template <class Item>
std::vector<Item> Joined(std::vector<Item> first, const std::vector<Item> &second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Blob Concatenate(Value a, Value b) {
  if (a.Is(Kind::kObject) && b.Is(Kind::kObject)) return {ObjectOf(Joined(a.Members(), b.Members()))};
  const auto elements = [](Value value) { return value.Is(Kind::kArray) ? value.Values() : std::vector{value}; };
  return CheckedDepth(ArrayOf(Joined(elements(a), elements(b))));
}

template <class Item, class Test>
std::vector<Item> Without(std::vector<Item> items, Test test) {
  items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
  return items;
}

Blob DeleteKeys(Value value, const List<Text> &keys) {
  if (value.IsScalar()) Fail("22023", "cannot delete from scalar");
  std::unordered_set<Text> named;
  for (const auto &key : keys) {
    if (key) named.insert(*key);
  }
  if (value.Is(Kind::kObject))
    return {ObjectOf(Without(value.Members(), [&](const Member &member) { return named.count(member.key); }))};
  return {
      ArrayOf(Without(value.Values(), [&](Value item) { return item.Is(Kind::kString) && named.count(item.text()); }))};
}

Blob DeleteElement(Value value, int32_t index) {
  if (value.IsScalar()) Fail("22023", "cannot delete from scalar");
  if (value.Is(Kind::kObject)) Fail("22023", "cannot delete from object using integer index");
  std::vector<Value> elements = value.Values();
  if (value.Element(index)) elements.erase((index < 0 ? elements.end() : elements.begin()) + index);
  return {ArrayOf(elements)};
}

std::string StripNulls(Value value) {
  std::deque<std::string> stripped;
  const auto strip = [&](Value &part) {
    if (!part.IsScalar()) part = Value(stripped.emplace_back(StripNulls(part)));
  };
  if (value.Is(Kind::kArray)) {
    std::vector<Value> elements = value.Values();
    std::for_each(elements.begin(), elements.end(), strip);
    return ArrayOf(elements);
  }
  auto members = Without(value.Members(), [](const Member &member) { return member.value.Is(Kind::kNull); });
  for (Member &member : members) strip(member.value);
  return ObjectOf(std::move(members));
}

}  // namespace

void AddBuildingFunctions(Registry &registry) {
  registry.Add("pg_jsonb_string", [](Text text) { return Blob{ScalarOf(Kind::kString, text)}; });
  registry.Add("pg_jsonb_array", BuildArray);
  registry.Add("pg_jsonb_object", BuildObject);
  registry.Add("pg_jsonb_pairs", ObjectOfPairs);
  registry.Add("pg_jsonb_concat", [](Bytes a, Bytes b) { return Concatenate(a, b); });
  registry.Add("pg_jsonb_delete", [](Bytes value, Text key) { return DeleteKeys(value, {key}); });
  registry.Add("pg_jsonb_delete", [](Bytes value, const List<Text> &keys) { return DeleteKeys(value, keys); });
  registry.Add("pg_jsonb_delete", [](Bytes value, int32_t index) { return DeleteElement(value, index); });
  registry.Add("pg_jsonb_strip_nulls",
               [](Bytes value) { return Blob{Value(value).IsScalar() ? std::string(value.data) : StripNulls(value)}; });
}

}  // namespace colonnade::pg::jsonb
