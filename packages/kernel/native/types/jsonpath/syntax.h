// The tree of a SQL/JSON path.
#pragma once

#include <memory>

#include "functions/values.h"

namespace colonnade::pg {

class Regex;

namespace jsonpath {

enum class Form {
  // These give items.
  kConstant,
  kVariable,
  kRoot,
  kCurrent,
  kLast,
  kSign,
  kArithmetic,
  // These are true, false or unknown.
  kOr,
  kAnd,
  kNot,
  kIsUnknown,
  kExists,
  kComparison,
  kStartsWith,
  kLikeRegex,
  // These are steps, which take each item further.
  kKey,
  kAnyKey,
  kAnyElement,
  kSubscripts,
  kDescendants,
  kFilter,
  kMethod,
  // One of the subscripts: an index, or the two ends of a range.
  kRange,
};

constexpr uint32_t kLastLevel = UINT32_MAX;

struct Node {
  Form form;
  // The name of a key, a variable, a method or an operator, a constant's stored jsonb, or a regular expression.
  std::string text = "";
  std::vector<Node> operands = {};
  // They apply in turn to what the node gives.
  std::vector<Node> steps = {};
  // The levels of `.**`.
  uint32_t from = 0, to = kLastLevel;
  std::string flags = "";
  std::shared_ptr<Regex> regex = nullptr;
  int height = 1;

  bool IsPredicate() const { return form >= Form::kOr && form <= Form::kLikeRegex; }
};

struct Path : ParsedFromText {
  explicit Path(Text text);

  bool strict = false;
  Node root;
};

// It reads back as the same path.
std::string Print(const Path &path);

}  // namespace jsonpath
}  // namespace colonnade::pg
