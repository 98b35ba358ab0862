#include "functions/json/scanner.h"
#include "types/jsonb/text.h"
#include "types/jsonpath/syntax.h"

namespace colonnade::pg::jsonpath {
namespace {

constexpr int kTightest = 6;

int Precedence(const Node &node) {
  switch (node.form) {
    case Form::kOr: return 0;
    case Form::kAnd: return 1;
    case Form::kComparison:
    case Form::kStartsWith: return 2;
    case Form::kArithmetic: return node.text == "+" || node.text == "-" ? 3 : 4;
    case Form::kSign: return 5;
    default: return kTightest;
  }
}

std::string Printed(const Node &node, bool enclosed = false);

std::string Levels(const Node &node) {
  const auto level = [](uint32_t number) { return number == kLastLevel ? "last" : std::to_string(number); };
  if (node.from == 0 && node.to == kLastLevel) return "";
  return '{' + level(node.from) + (node.from == node.to ? "" : " to " + level(node.to)) + '}';
}

std::string Listed(const std::vector<Node> &nodes, Text separator) {
  std::string text;
  for (const Node &node : nodes) text.append(text.empty() ? "" : separator).append(Printed(node));
  return text;
}

std::string WithoutSteps(const Node &node) {
  const auto operand = [&](size_t at) {
    return Printed(node.operands[at], Precedence(node.operands[at]) <= Precedence(node));
  };
  switch (node.form) {
    case Form::kConstant: return jsonb::Write(jsonb::Value(node.text));
    case Form::kVariable: return '$' + QuoteJson(node.text);
    case Form::kRoot: return "$";
    case Form::kCurrent: return "@";
    case Form::kLast: return "last";
    case Form::kSign: return node.text + operand(0);
    case Form::kNot: return "!(" + Printed(node.operands[0]) + ')';
    case Form::kIsUnknown: return '(' + Printed(node.operands[0]) + ") is unknown";
    case Form::kExists: return "exists (" + Printed(node.operands[0]) + ')';
    case Form::kLikeRegex:
      return operand(0) + " like_regex " + QuoteJson(node.text) +
             (node.flags.empty() ? "" : " flag " + QuoteJson(node.flags));
    case Form::kKey: return '.' + QuoteJson(node.text);
    case Form::kAnyKey: return ".*";
    case Form::kAnyElement: return "[*]";
    case Form::kSubscripts: return '[' + Listed(node.operands, ",") + ']';
    case Form::kRange: return Listed(node.operands, " to ");
    case Form::kDescendants: return ".**" + Levels(node);
    case Form::kFilter: return "?(" + Printed(node.operands[0]) + ')';
    case Form::kMethod: return '.' + node.text + '(' + Listed(node.operands, "") + ')';
    default: return operand(0) + ' ' + node.text + ' ' + operand(1);
  }
}

// PostgreSQL can leave out the parentheses between an operation and its steps, and then prints another path than it
// holds.
std::string Printed(const Node &node, bool enclosed) {
  const bool is_operation = Precedence(node) < kTightest || node.form == Form::kLikeRegex;
  const bool is_number = node.form == Form::kConstant && jsonb::Value(node.text).Is(jsonb::Kind::kNumber);
  enclosed = node.steps.empty() ? enclosed && is_operation : is_operation || is_number || node.IsPredicate();
  return (enclosed ? '(' + WithoutSteps(node) + ')' : WithoutSteps(node)) + Listed(node.steps, "");
}

}  // namespace

std::string Print(const Path &path) { return (path.strict ? "strict " : "") + Printed(path.root, true); }

}  // namespace colonnade::pg::jsonpath
