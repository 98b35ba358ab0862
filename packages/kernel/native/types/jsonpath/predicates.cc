#include "functions/regex/regex.h"
#include "functions/text/characters.h"
#include "types/jsonb/compare.h"
#include "types/jsonpath/evaluation.h"

namespace colonnade::pg::jsonpath {
namespace {

using Truth = std::optional<bool>;

Truth Compare(Text name, Value a, Value b) {
  if (a.Is(Kind::kNull) != b.Is(Kind::kNull)) return name == "!=";
  if (!a.IsScalar() || a.TypeName() != b.TypeName()) return std::nullopt;
  const int order = jsonb::CompareScalars(a, b);
  return name == "!=" ? order != 0 : Contains(name, order < 0 ? '<' : order > 0 ? '>' : '=');
}

Truth Holds(const Node &predicate, Value a, Value b) {
  CheckCancelled();
  if (predicate.form == Form::kComparison) return Compare(predicate.text, a, b);
  if (!a.Is(Kind::kString)) return std::nullopt;
  if (predicate.form == Form::kLikeRegex) return predicate.regex->Occurs(a.text());
  return b.Is(Kind::kString) ? Truth(StartsWith(a.text(), b.text())) : std::nullopt;
}

}  // namespace

Truth Evaluation::Test(const Node &node, Place place) {
  Deepen(place);
  place.quiet = true;
  const auto operand = [&](size_t at) { return Test(node.operands[at], place); };
  if (node.form == Form::kIsUnknown) return !operand(0).has_value();
  if (node.form == Form::kNot) {
    const Truth truth = operand(0);
    return truth ? Truth(!*truth) : truth;
  }
  if (node.form == Form::kAnd || node.form == Form::kOr) {
    const bool decisive = node.form == Form::kOr;
    const Truth left = operand(0), right = left == decisive ? left : operand(1);
    return right == !decisive ? left : right;
  }
  try {
    return node.form == Form::kExists ? Yields(node.operands[0], place) : TestPairs(node, place);
  } catch (const PathError &) {
    return std::nullopt;
  }
}

// One pair for which it is true decides in lax mode, and one for which it is unknown does in strict mode.
Truth Evaluation::TestPairs(const Node &node, const Place &place) {
  const Items left = Unwrapped(node.operands[0], place);
  Items right;
  if (node.form == Form::kComparison) right = Unwrapped(node.operands[1], place);
  else if (node.form == Form::kStartsWith) Run(node.operands[1], place, &right);
  else right = {jsonb::kNull};
  Truth result = false;
  for (Value a : left) {
    for (Value b : right) {
      const Truth truth = Holds(node, a, b);
      if (path_.strict ? !truth.has_value() : truth == true) return truth;
      if (truth != false) result = truth;
    }
  }
  return result;
}

}  // namespace colonnade::pg::jsonpath
