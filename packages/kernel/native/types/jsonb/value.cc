#include "types/jsonb/value.h"

#include "types/jsonb/members.h"

namespace colonnade::pg::jsonb {
namespace {

template <class PartAt>
std::string Container(Kind kind, size_t parts, PartAt part) {
  size_t bytes = 0;
  for (size_t at = 0; at < parts; at++) bytes += part(at).size();
  const Header header(parts, bytes);
  CheckBytes(header.size() + bytes);
  std::string stored;
  stored.reserve(header.size() + bytes);
  header.Append(stored, kind, [&](size_t at) { return part(at).size(); });
  for (size_t at = 0; at < parts; at++) stored += part(at);
  return stored;
}

void CheckNesting(Value value, int depth) {
  if (value.IsScalar()) return;
  CheckDepth(depth);
  for (size_t at = 0; at < value.size(); at++) CheckNesting(value.At(at), depth + 1);
}

}  // namespace

Text Value::TypeName() const {
  constexpr Text kNames[] = {"null", "string", "number", "boolean", "boolean", "array", "object"};
  return kNames[int(kind())];
}

std::optional<Value> Value::Field(Text key) const {
  if (!Is(Kind::kObject)) return std::nullopt;
  for (size_t low = 0, high = size(); low < high;) {
    const size_t middle = (low + high) / 2;
    const Text found = KeyAt(middle);
    if (found == key) return At(middle);
    if (Precedes(found, key)) low = middle + 1;
    else high = middle;
  }
  return std::nullopt;
}

std::optional<Value> Value::Element(int64_t index) const {
  const size_t at = index < 0 ? size() + index : index;
  return Is(Kind::kArray) && at < size() ? std::optional(At(at)) : std::nullopt;
}

std::vector<Value> Value::Values() const {
  CheckCancelled();
  std::vector<Value> values;
  values.reserve(size());
  for (size_t at = 0; at < size(); at++) values.push_back(At(at));
  return values;
}

std::vector<Member> Value::Members() const {
  CheckCancelled();
  std::vector<Member> members;
  members.reserve(size());
  for (size_t at = 0; at < size(); at++) members.push_back({KeyAt(at), At(at)});
  return members;
}

std::string ScalarOf(Kind kind, Text text) {
  CheckBytes(1 + text.size());
  return std::string(1, char(kind)).append(text);
}

std::string ArrayOf(const std::vector<Value> &elements) {
  return Container(Kind::kArray, elements.size(), [&](size_t at) { return elements[at].stored(); });
}

std::string ObjectOf(std::vector<Member> members) {
  const size_t count =
      SortMembers(members.begin(), members.end(), [](const Member &member) { return member.key; }) - members.begin();
  return Container(Kind::kObject, 2 * count,
                   [&](size_t at) { return at < count ? members[at].key : members[at - count].value.stored(); });
}

Blob CheckedDepth(std::string stored) {
  CheckNesting(Value(stored), 1);
  return {std::move(stored)};
}

void CheckDepth(int depth) {
  CheckCancelled();
  if (depth > kMaxDepth) Fail("54001", "a jsonb value is nested more than " + std::to_string(kMaxDepth) + " deep");
}

void CheckBytes(size_t bytes) {
  if (bytes > kMaxBytes) Fail("54000", "a jsonb value is larger than " + std::to_string(kMaxBytes >> 20) + " MB");
  CheckSize(bytes);
}

}  // namespace colonnade::pg::jsonb
