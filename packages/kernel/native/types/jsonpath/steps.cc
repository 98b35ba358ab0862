#include "types/jsonpath/evaluation.h"

namespace colonnade::pg::jsonpath {
namespace {

// Objects that are not in the document have their numbers in blocks of this size.
constexpr int64_t kIdBlock = 10'000'000'000;

// In lax mode, such a step applies to each element of an array.
bool LooksIntoArrays(const Node &step) {
  if (step.form == Form::kMethod) return step.text != "type" && step.text != "size";
  return step.form == Form::kKey || step.form == Form::kAnyKey || step.form == Form::kFilter;
}

PathError Misapplied(const char *sqlstate, Text what, Text wanted) {
  return {sqlstate, Concat({"jsonpath ", what, " can only be applied to ", wanted})};
}

std::optional<int64_t> OffsetIn(Value whole, Value part) {
  const uintptr_t offset = uintptr_t(part.stored().data()) - uintptr_t(whole.stored().data());
  return offset < whole.stored().size() ? std::optional<int64_t>(offset) : std::nullopt;
}

}  // namespace

bool Evaluation::Pass(Value item, Place place, Rest rest, bool unwraps) {
  Deepen(place);
  if (rest.step == rest.end) {
    if (rest.found) rest.found->push_back(item), CheckSize(rest.found->size() * sizeof item);
    return !rest.found;
  }
  const Node &step = *rest.step;
  if (unwraps && !path_.strict && item.Is(Kind::kArray) && LooksIntoArrays(step))
    return PassEach(item, place, rest, false);
  switch (step.form) {
    case Form::kKey:
      if (const auto field = item.Field(step.text)) return Pass(*field, place, rest.Next());
      if (place.lenient) return false;
      if (!item.Is(Kind::kObject)) throw Misapplied("2203A", "member accessor", "an object");
      throw PathError{"2203A", "JSON object does not contain key \"" + step.text + '"'};
    case Form::kAnyKey:
      if (item.Is(Kind::kObject)) return PassEach(item, place, rest.Next());
      return place.lenient ? false : throw Misapplied("2203C", "wildcard member accessor", "an object");
    case Form::kAnyElement:
      if (item.Is(Kind::kArray)) return PassEach(item, place, rest.Next());
      if (!path_.strict) return Pass(item, place, rest.Next());
      return place.lenient ? false : throw Misapplied("22039", "wildcard array accessor", "an array");
    case Form::kSubscripts:
      if (item.Is(Kind::kArray) || !path_.strict) return TakeSubscripts(item, place, rest);
      return place.lenient ? false : throw Misapplied("22039", "array accessor", "an array");
    case Form::kDescendants: return TakeDescendants(item, place, rest, 0);
    case Form::kFilter: {
      Place within = place;
      within.current = item;
      return Test(step.operands[0], within) == true && Pass(item, place, rest.Next());
    }
    default: return TakeMethod(item, place, rest);
  }
}

bool Evaluation::PassEach(Value container, const Place &place, Rest rest, bool unwraps) {
  for (size_t at = 0; at < container.size(); at++) {
    if (Pass(container.At(at), place, rest, unwraps)) return true;
  }
  return false;
}

int32_t Evaluation::Index(const Node &node, const Place &place) {
  Items items;
  Run(node, place, &items);
  if (items.size() == 1 && items[0].Is(Kind::kNumber)) return AsIndex(items[0]);
  throw PathError{"22033", "jsonpath array subscript is not a single numeric value"};
}

// What is no array counts as an array of itself.
bool Evaluation::TakeSubscripts(Value item, Place place, Rest rest) {
  place.last = item.Is(Kind::kArray) ? int64_t(item.size()) - 1 : 0;
  for (const Node &range : rest.step->operands) {
    const int64_t from = Index(range.operands[0], place);
    const int64_t to = range.operands.size() == 1 ? from : Index(range.operands[1], place);
    if (!place.lenient && (from < 0 || from > to || to > place.last))
      throw PathError{"22033", "jsonpath array subscript is out of bounds"};
    for (int64_t at = std::max<int64_t>(from, 0); at <= std::min(to, place.last); at++) {
      if (Pass(item.Is(Kind::kArray) ? item.At(at) : item, place, rest.Next())) return true;
    }
  }
  return false;
}

bool Evaluation::TakeDescendants(Value item, Place place, Rest rest, uint32_t level) {
  Deepen(place);
  place.lenient = true;
  const Node &step = *rest.step;
  const bool only_leaves = step.from == kLastLevel && step.to == kLastLevel;
  try {
    if ((only_leaves ? level > 0 && item.IsScalar() : level >= step.from) && Pass(item, place, rest.Next()))
      return true;
  } catch (const PathError &) {
    // PostgreSQL forgets a suppressed error at the top, and goes on below it.
    if (level > 0 || !place.quiet || item.IsScalar()) throw;
  }
  for (size_t at = 0; level < step.to && at < item.size(); at++) {
    if (TakeDescendants(item.At(at), place, rest, level + 1)) return true;
  }
  return false;
}

bool Evaluation::TakeMethod(Value item, const Place &place, Rest rest) {
  const Text name = rest.step->text;
  const auto gives = [&](Value result) { return Pass(result, place, rest.Next()); };
  const auto misapplied = [&](const char *sqlstate, Text wanted) {
    return Misapplied(sqlstate, Concat({"item method .", name, "()"}), wanted);
  };
  if (name == "type") return gives(Keep(jsonb::ScalarOf(Kind::kString, item.TypeName())));
  if (name == "double") return gives(Keep(AsDouble(item)));
  if (name == "datetime") {
    if (!item.Is(Kind::kString)) throw misapplied("22031", "a string");
    Fail("0A000", "the jsonpath item method .datetime() is not supported");
  }
  if (name == "keyvalue")
    return item.Is(Kind::kObject) ? TakeKeyValues(item, place, rest) : throw misapplied("2203C", "an object");
  if (name != "size")
    return item.Is(Kind::kNumber) ? gives(Keep(Applied(name, item))) : throw misapplied("22036", "a numeric value");
  if (item.Is(Kind::kArray) || !path_.strict) return gives(Integer(item.Is(Kind::kArray) ? item.size() : 1));
  return place.lenient ? false : throw misapplied("22039", "an array");
}

bool Evaluation::TakeKeyValues(Value object, const Place &place, Rest rest) {
  const auto in_document = OffsetIn(document_, object), in_variables = OffsetIn(variables_, object);
  const Value id = Integer(in_document    ? *in_document
                           : in_variables ? kIdBlock + *in_variables
                                          : kIdBlock * (2 + objects_made_++));
  for (auto [key, value] : object.Members()) {
    const std::string name = jsonb::ScalarOf(Kind::kString, key);
    const Value pair =
        Keep(jsonb::CheckedDepth(jsonb::ObjectOf({{"id", id}, {"key", Value(name)}, {"value", value}})).data);
    if (Pass(pair, place, rest.Next())) return true;
  }
  return false;
}

}  // namespace colonnade::pg::jsonpath
