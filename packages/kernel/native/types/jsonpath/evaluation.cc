#include "types/jsonpath/evaluation.h"

namespace colonnade::pg::jsonpath {
namespace {

// Each step of the path and each level of the document takes some of the stack.
constexpr int kMaxCalls = 2000;

}  // namespace

Evaluation::Evaluation(const Path &path, Value document, Value variables, bool silent)
    : path_(path), document_(document), variables_(variables), silent_(silent) {
  if (!variables.Is(Kind::kObject)) Fail("22023", "\"vars\" argument is not an object");
}

Items Evaluation::Find() {
  Items found;
  try {
    Run(path_.root, Start(), &found);
  } catch (const PathError &error) {
    if (!silent_) Fail(error.sqlstate, error.message);
  }
  return found;
}

std::optional<bool> Evaluation::Exists() {
  try {
    return Yields(path_.root, Start());
  } catch (const PathError &error) {
    if (!silent_) Fail(error.sqlstate, error.message);
    return std::nullopt;
  }
}

// In strict mode, an error after the first item still counts.
bool Evaluation::Yields(const Node &node, const Place &place) {
  if (!path_.strict) return Run(node, place, nullptr);
  Items found;
  Run(node, place, &found);
  return !found.empty();
}

bool Evaluation::Run(const Node &node, Place place, Items *found) {
  Deepen(place);
  const Rest rest{node.steps.data(), node.steps.data() + node.steps.size(), found};
  switch (node.form) {
    case Form::kConstant: return Pass(Value(node.text), place, rest);
    case Form::kRoot: return Pass(document_, place, rest);
    case Form::kCurrent: return Pass(place.current, place, rest);
    case Form::kLast: return Pass(Integer(place.last), place, rest);
    case Form::kSign: return RunSign(node, place, rest);
    case Form::kVariable: {
      const auto value = variables_.Field(node.text);
      if (!value) Fail("42704", "could not find jsonpath variable \"" + node.text + '"');
      return Pass(*value, place, rest);
    }
    case Form::kArithmetic: {
      const Items left = Unwrapped(node.operands[0], place), right = Unwrapped(node.operands[1], place);
      const auto single = [&](const Items &items, Text side) {
        if (items.size() == 1 && items[0].Is(Kind::kNumber)) return items[0];
        throw PathError{"22038",
                        Concat({side, " operand of jsonpath operator ", node.text, " is not a single numeric value"})};
      };
      const Value a = single(left, "left"), b = single(right, "right");
      return Pass(Keep(Arithmetic(node.text[0], a, b)), place, rest);
    }
    default: {
      const std::optional<bool> truth = Test(node, place);
      return Pass(Keep(jsonb::ScalarOf(!truth ? Kind::kNull : *truth ? Kind::kTrue : Kind::kFalse)), place, rest);
    }
  }
}

bool Evaluation::RunSign(const Node &node, const Place &place, Rest rest) {
  for (Value item : Unwrapped(node.operands[0], place)) {
    if (item.Is(Kind::kNumber)) {
      if (Pass(Keep(Applied(node.text, item)), place, rest)) return true;
    } else if (rest.found || rest.step != rest.end) {
      throw PathError{"2203B", "operand of unary jsonpath operator " + node.text + " is not a numeric value"};
    }
  }
  return false;
}

Items Evaluation::Unwrapped(const Node &node, const Place &place) {
  Items items, flat;
  Run(node, place, &items);
  if (path_.strict) return items;
  const Rest kept{nullptr, nullptr, &flat};
  for (Value item : items) item.Is(Kind::kArray) ? PassEach(item, place, kept) : Pass(item, place, kept);
  return flat;
}

Value Evaluation::Keep(std::string stored) {
  CheckSize(computed_bytes_ += sizeof stored + stored.size());
  return Value(computed_.emplace_back(std::move(stored)));
}

void Evaluation::Deepen(Place &place) {
  CheckCancelled();
  if (++place.depth > kMaxCalls) Fail("54001", "a jsonpath goes too deep");
}

}  // namespace colonnade::pg::jsonpath
