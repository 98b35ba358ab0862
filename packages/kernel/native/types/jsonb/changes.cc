// Sets, inserts or deletes what a path leads to. A path that leads nowhere changes nothing.
#include <algorithm>

#include "functions/json/scanner.h"
#include "types/jsonb/groups.h"
#include "types/jsonb/value.h"

namespace colonnade::pg::jsonb {
namespace {

enum class Action { kReplace, kReplaceOrAdd, kInsertBefore, kInsertAfter, kDelete };

struct Change {
  const List<Text> &path;
  Action action;
  Value given = kNull;

  bool Inserts() const { return action == Action::kInsertBefore || action == Action::kInsertAfter; }
  bool Adds() const { return Inserts() || action == Action::kReplaceOrAdd; }
  bool IsLast(size_t level) const { return level + 1 == path.size(); }
  static std::string Position(size_t level) { return "path element at position " + std::to_string(level + 1); }

  Blob Of(Value document) const {
    if (document.IsScalar())
      Fail("22023", action == Action::kDelete ? "cannot delete path in scalar" : "cannot set path in scalar");
    if (path.empty() || (document.size() == 0 && !Adds())) return {std::string(document.stored())};
    return CheckedDepth(Within(document, 0));
  }

  std::string Within(Value value, size_t level) const {
    if (!path[level]) Fail("22004", Position(level) + " is null");
    if (value.IsScalar()) return std::string(value.stored());
    return value.Is(Kind::kObject) ? WithinObject(value, level) : WithinArray(value, level);
  }

  std::string WithinObject(Value object, size_t level) const {
    const Text key = *path[level];
    std::vector<Member> members = object.Members();
    const auto found =
        std::find_if(members.begin(), members.end(), [&](const Member &member) { return member.key == key; });
    std::string changed;
    if (found == members.end()) {
      if (IsLast(level) && Adds()) members.push_back({key, given});
    } else if (!IsLast(level)) {
      found->value = Value(changed = Within(found->value, level + 1));
    } else if (Inserts()) {
      Fail("22023", "cannot replace existing key");
    } else if (action == Action::kDelete) {
      members.erase(found);
    } else {
      found->value = given;
    }
    return ObjectOf(std::move(members));
  }

  std::string WithinArray(Value array, size_t level) const {
    const std::optional<int32_t> index = JsonIndex(*path[level]);
    if (!index) FailOn("22P02", Position(level) + " is not an integer", *path[level]);
    std::vector<Value> elements = array.Values();
    std::string changed;
    if (!array.Element(*index)) {
      if (IsLast(level) && Adds()) elements.insert(*index < 0 ? elements.begin() : elements.end(), given);
      return ArrayOf(elements);
    }
    const auto found = (*index < 0 ? elements.end() : elements.begin()) + *index;
    if (!IsLast(level)) *found = Value(changed = Within(*found, level + 1));
    else if (Inserts()) elements.insert(found + (action == Action::kInsertAfter), given);
    else if (action == Action::kDelete) elements.erase(found);
    else *found = given;
    return ArrayOf(elements);
  }
};

Blob Set(Bytes document, const List<Text> &path, Bytes value, bool adds) {
  return Change{path, adds ? Action::kReplaceOrAdd : Action::kReplace, value}.Of(document);
}

Blob Delete(Bytes document, const List<Text> &path) { return Change{path, Action::kDelete}.Of(document); }

Blob SetLax(Bytes document, const List<Text> &path, std::optional<Bytes> value, bool adds,
            std::optional<Text> if_null) {
  if (if_null && (value || if_null == "use_json_null"))
    return Set(document, path, value.value_or(Bytes{kNull.stored()}), adds);
  if (if_null == "delete_key") return Delete(document, path);
  if (if_null == "return_target") return {std::string(document.data)};
  if (if_null == "raise_exception") Fail("22004", "JSON value must not be null");
  Fail("22023", R"(null_value_treatment must be "delete_key", "return_target", "use_json_null", or "raise_exception")");
}

}  // namespace

void AddPathChanges(Registry &registry) {
  registry.Add("pg_jsonb_set", Set);
  registry.Add("pg_jsonb_set_lax", SetLax);
  registry.Add("pg_jsonb_delete_path", Delete);
  registry.Add("pg_jsonb_insert", [](Bytes document, const List<Text> &path, Bytes value, bool after) {
    return Change{path, after ? Action::kInsertAfter : Action::kInsertBefore, value}.Of(document);
  });
}

}  // namespace colonnade::pg::jsonb
