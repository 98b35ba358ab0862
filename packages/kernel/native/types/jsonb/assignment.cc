// `SET document[…] = value`, which makes whatever the path lacks.
#include <algorithm>

#include "functions/json/scanner.h"
#include "types/jsonb/groups.h"
#include "types/jsonb/value.h"

namespace colonnade::pg::jsonb {
namespace {

std::string Empty(bool array) { return array ? ArrayOf({}) : ObjectOf({}); }

std::string Assigned(std::optional<Value> old, const List<Text> &path, size_t level, Value given) {
  if (level == path.size()) return std::string(given.stored());
  const Text step = *path[level];
  const std::optional<int32_t> index = JsonIndex(step);
  if (!old) {
    // In an array that is only now made, a negative index means its first element.
    const std::string inner = Assigned(std::nullopt, path, level + 1, given);
    if (!index) return ObjectOf({{step, Value(inner)}});
    CheckBytes(5 * size_t(std::max(*index, 0)));
    std::vector<Value> elements(std::max(*index, 0), kNull);
    elements.emplace_back(inner);
    return ArrayOf(elements);
  }
  if (old->IsScalar()) Fail("22023", "cannot replace existing key");
  if (old->Is(Kind::kObject)) {
    const std::string inner = Assigned(old->Field(step), path, level + 1, given);
    std::vector<Member> members = old->Members();
    members.push_back({step, Value(inner)});
    return ObjectOf(std::move(members));
  }
  const std::string position = "path element at position " + std::to_string(level + 1);
  if (!index) FailOn("22P02", position + " is not an integer", step);
  const int64_t at = *index < 0 ? int64_t(old->size()) + *index : *index;
  if (at < 0) Fail("22023", position + " is out of range: " + std::to_string(*index));
  CheckBytes(5 * size_t(at));
  const std::string inner = Assigned(old->Element(at), path, level + 1, given);
  std::vector<Value> elements = old->Values();
  if (elements.size() <= size_t(at)) elements.resize(at + 1, kNull);
  elements[at] = Value(inner);
  return ArrayOf(elements);
}

// A NULL document starts as an array if the first subscript was written as a number.
Blob Assign(std::optional<Bytes> document, const List<Text> &path, std::optional<Bytes> value, bool numbered) {
  if (std::count(path.begin(), path.end(), std::nullopt))
    Fail("22004", "jsonb subscript in assignment must not be null");
  CheckDepth(path.size());
  const std::string empty = Empty(numbered);
  return CheckedDepth(Assigned(document ? Value(*document) : Value(empty), path, 0, value ? Value(*value) : kNull));
}

}  // namespace

void AddAssignment(Registry &registry) { registry.Add("pg_jsonb_assign", Assign); }

}  // namespace colonnade::pg::jsonb
