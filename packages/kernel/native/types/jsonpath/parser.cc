#include <utility>

#include "functions/regex/regex.h"
#include "types/jsonb/text.h"
#include "types/jsonpath/syntax.h"
#include "types/jsonpath/tokens.h"

namespace colonnade::pg::jsonpath {
namespace {

using jsonb::Kind;

constexpr int kMaxHeight = 500;
constexpr size_t kMaxPathBytes = 100000;

void CheckHeight(int height) {
  if (height > kMaxHeight) Fail("54001", "a jsonpath is nested more than " + std::to_string(kMaxHeight) + " deep");
}

void CheckLength(size_t bytes) {
  if (bytes > kMaxPathBytes) Fail("54000", "a jsonpath is longer than " + std::to_string(kMaxPathBytes) + " bytes");
}

void Attach(Node &node, std::vector<Node> &place, Node part) {
  CheckHeight(node.height = std::max(node.height, part.height + 1));
  place.push_back(std::move(part));
}

template <class... Operands>
Node Make(Form form, Text text, Operands... operands) {
  Node node{form, std::string(text)};
  (Attach(node, node.operands, std::move(operands)), ...);
  return node;
}

Node Constant(Kind kind, Text text = "") { return {Form::kConstant, jsonb::ScalarOf(kind, text)}; }

Node Number(Text written) {
  const auto plain = jsonb::PlainNumber(written);
  if (!plain) Fail("22003", "value overflows numeric format");
  return Constant(Kind::kNumber, *plain);
}

Node LikeRegex(Node subject, Text pattern, Text flags) {
  if (flags.find_first_not_of("ismxq") != Text::npos) FailPath("unrecognized flag of like_regex");
  RegexOptions options;
  options.ignore_case = Contains(flags, 'i');
  options.quoted = Contains(flags, 'q');
  options.dot_stops_at_newline = !options.quoted && !Contains(flags, 's');
  options.anchors_match_lines = !options.quoted && Contains(flags, 'm');
  if (!options.quoted && Contains(flags, 'x')) Fail("0A000", "the flag \"x\" of like_regex is not supported");
  Node node = Make(Form::kLikeRegex, pattern, std::move(subject));
  for (char flag : Text("ismxq")) node.flags.append(Contains(flags, flag), flag);
  node.regex = std::make_shared<Regex>(pattern, options);
  return node;
}

// Parentheses may hold a predicate or an expression, so one descent reads both, and each place then checks what it got.
class Parser {
 public:
  explicit Parser(Text text) : cursor_{text}, next_(NextToken(cursor_)) {}

  void Read(Path &path) {
    if (next_.kind == Token::kEnd) FailSyntax("jsonpath", cursor_.text);
    path.strict = TakeWord("strict");
    if (!path.strict) TakeWord("lax");
    path.root = Disjunction();
    Expect(next_.kind == Token::kEnd);
  }

 private:
  static bool IsTest(const Node &node) { return node.IsPredicate() && node.steps.empty(); }

  void Expect(bool found) const {
    if (!found)
      FailPath(next_.kind == Token::kEnd ? "syntax error at the end" : "syntax error near \"" + next_.text + '"');
  }
  Node Test(Node node) const { return Expect(IsTest(node)), std::move(node); }
  Node Items(Node node) const { return Expect(!IsTest(node)), std::move(node); }

  std::string Advance() { return std::exchange(next_, NextToken(cursor_)).text; }
  std::string Take(Token::Kind kind) { return Expect(next_.kind == kind), Advance(); }
  bool Sees(Text symbols) const { return next_.kind == Token::kSymbol && IsAmong(next_.text, symbols); }
  bool TakeSymbol(Text symbol) { return Sees(symbol) && (Advance(), true); }
  // Only the words that JSON itself has must be in lower case.
  bool SeesWord(Text word) const {
    return next_.kind == Token::kWord && (IsAmong(word, "null true false") ? next_.text : Lower(next_.text)) == word;
  }
  bool TakeWord(Text word) { return SeesWord(word) && (Advance(), true); }

  Node Enclosed() {
    Expect(TakeSymbol("("));
    Node node = Disjunction();
    Expect(TakeSymbol(")"));
    return node;
  }

  Node Disjunction() {
    Node node = Conjunction();
    while (TakeSymbol("||")) node = Make(Form::kOr, "||", Test(std::move(node)), Test(Conjunction()));
    return node;
  }

  Node Conjunction() {
    Node node = Predicate();
    while (TakeSymbol("&&")) node = Make(Form::kAnd, "&&", Test(std::move(node)), Test(Predicate()));
    return node;
  }

  Node Predicate() {
    if (TakeSymbol("!"))
      return Make(Form::kNot, "", SeesWord("exists") ? Predicate() : Test(Nested(&Parser::Enclosed)));
    if (TakeWord("exists")) return Make(Form::kExists, "", Items(Nested(&Parser::Enclosed)));
    Node left = Sum();
    if (Sees("== != < <= > >=")) {
      const std::string name = Advance();
      return Make(Form::kComparison, name, Items(std::move(left)), Items(Sum()));
    }
    if (TakeWord("starts")) {
      Expect(TakeWord("with"));
      Node start = next_.kind == Token::kVariable ? Primary() : Constant(Kind::kString, Take(Token::kString));
      return Make(Form::kStartsWith, "starts with", Items(std::move(left)), std::move(start));
    }
    if (!TakeWord("like_regex")) return left;
    const std::string pattern = Take(Token::kString), flags = TakeWord("flag") ? Take(Token::kString) : "";
    return LikeRegex(Items(std::move(left)), pattern, flags);
  }

  Node Chain(Text operators, Node (Parser::*operand)()) {
    Node node = (this->*operand)();
    while (Sees(operators)) {
      const std::string name = Advance();
      node = Make(Form::kArithmetic, name, Items(std::move(node)), Items((this->*operand)()));
    }
    return node;
  }
  Node Sum() { return Chain("+ -", &Parser::Product); }
  Node Product() { return Chain("* / %", &Parser::Signed); }

  Node Signed() {
    if (!Sees("+ -")) return WithSteps();
    const std::string sign = Advance();
    Node operand = Items(Nested(&Parser::Signed));
    if (operand.form != Form::kConstant || !operand.steps.empty() || !jsonb::Value(operand.text).Is(Kind::kNumber))
      return Make(Form::kSign, sign, std::move(operand));
    const Text number = jsonb::Value(operand.text).text();
    if (sign == "+") return operand;
    return Number(number[0] == '-' ? std::string(number.substr(1)) : Concat({"-", number}));
  }

  Node WithSteps() {
    const bool enclosed = Sees("(");
    Node node = enclosed ? Nested(&Parser::Enclosed) : Primary();
    if (enclosed && TakeWord("is"))
      return Expect(TakeWord("unknown")), Make(Form::kIsUnknown, "", Test(std::move(node)));
    while (Sees(". [ ?")) Attach(node, node.steps, Nested(&Parser::Step));
    return node;
  }

  Node Primary() {
    if (next_.kind == Token::kString) return Constant(Kind::kString, Advance());
    if (next_.kind == Token::kVariable) return {Form::kVariable, Advance()};
    if (next_.kind == Token::kNumber) {
      Node number = Number(Advance());
      CheckLength(digits_ += number.text.size() - 1);
      return number;
    }
    if (TakeWord("null")) return Constant(Kind::kNull);
    if (TakeWord("true")) return Constant(Kind::kTrue);
    if (TakeWord("false")) return Constant(Kind::kFalse);
    if (TakeSymbol("$")) return {Form::kRoot};
    if (Sees("@") && filters_ == 0) FailPath("@ outside a filter");
    if (TakeSymbol("@")) return {Form::kCurrent};
    Expect(TakeWord("last"));
    if (subscripts_ == 0) FailPath("LAST outside a subscript");
    return {Form::kLast};
  }

  Node Step() {
    if (TakeSymbol("[")) return Subscripts();
    if (TakeSymbol("?")) {
      filters_++;
      Node filter = Make(Form::kFilter, "", Test(Enclosed()));
      filters_--;
      return filter;
    }
    Advance();
    if (TakeSymbol("*")) return {Form::kAnyKey};
    if (TakeSymbol("**")) return Descendants();
    if (next_.kind == Token::kString) return {Form::kKey, Advance()};
    const std::string name = Take(Token::kWord);
    if (!IsAmong(Lower(name), "abs ceiling datetime double floor keyvalue size type") || !TakeSymbol("("))
      return {Form::kKey, name};
    Node method{Form::kMethod, Lower(name)};
    if (method.text == "datetime" && next_.kind == Token::kString) Attach(method, method.operands, Primary());
    Expect(TakeSymbol(")"));
    return method;
  }

  Node Subscripts() {
    if (TakeSymbol("*")) return Expect(TakeSymbol("]")), Node{Form::kAnyElement};
    Node node{Form::kSubscripts};
    subscripts_++;
    do {
      Node range = Make(Form::kRange, "", Items(Sum()));
      if (TakeWord("to")) Attach(range, range.operands, Items(Sum()));
      Attach(node, node.operands, std::move(range));
    } while (TakeSymbol(","));
    subscripts_--;
    Expect(TakeSymbol("]"));
    return node;
  }

  Node Descendants() {
    Node node{Form::kDescendants};
    if (!TakeSymbol("{")) return node;
    node.from = Level();
    node.to = TakeWord("to") ? Level() : node.from;
    Expect(TakeSymbol("}"));
    return node;
  }

  uint32_t Level() {
    if (TakeWord("last")) return kLastLevel;
    Expect(std::all_of(next_.text.begin(), next_.text.end(), IsDigit));
    const int64_t level = DigitsValue(Take(Token::kNumber));
    if (level > INT32_MAX) Fail("22003", "a level of .** is out of range for type integer");
    return level;
  }

  Node Nested(Node (Parser::*read)()) {
    CheckHeight(++depth_);
    Node node = (this->*read)();
    depth_--;
    return node;
  }

  Cursor cursor_;
  Token next_;
  int depth_ = 0, filters_ = 0, subscripts_ = 0;
  size_t digits_ = 0;
};

}  // namespace

Path::Path(Text text) {
  CheckLength(text.size());
  Parser(text).Read(*this);
}

}  // namespace colonnade::pg::jsonpath
