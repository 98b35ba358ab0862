#include "functions/regex/automaton.h"

namespace colonnade::pg {
namespace {

// Two or three megabytes.
constexpr int kRoomOfTables = 1 << 15;

void DropCaptures(RegexNode &node) {
  node.captures = false;
  for (RegexNode &child : node.children) DropCaptures(child);
}

}  // namespace

size_t CountNodes(const RegexNode &node) {
  size_t count = 1;
  for (const RegexNode &child : node.children) count += CountNodes(child);
  return count;
}

Automaton::Automaton(RegexNode &root) {
  Compile(root);
  FindOpenings();
  if (StateTable::Suits(program_)) room_ = kRoomOfTables;
}

int Automaton::Emit(const RegexNode *node) {
  int at = program_.size();
  program_.push_back({node, at + 1, at + 1});
  return at;
}

void Automaton::Compile(RegexNode &node) {
  CheckCancelled();
  node.first = program_.size();
  switch (node.kind) {
    case RegexNode::kCharacter:
    case RegexNode::kAnchor: Emit(&node); break;
    case RegexNode::kLookaround:
      Emit(&node);
      Compile(node.children[0]);
      program_[node.first].next = program_.size();
      break;
    case RegexNode::kSequence:
    case RegexNode::kGroup:
    case RegexNode::kBackReference:
      for (RegexNode &child : node.children) Compile(child);
      break;
    case RegexNode::kChoice:
      for (RegexNode &child : node.children) {
        int fork = Emit(nullptr);
        Compile(child);
        Emit(nullptr);
        if (&child != &node.children.back()) program_[fork].other = program_.size();
      }
      for (RegexNode &child : node.children) program_[child.last].next = program_[child.last].other = program_.size();
      break;
    case RegexNode::kRepeat: CompileRepeat(node);
  }
  node.last = program_.size();
}

// x{m,n} becomes m - 1 copies, x{0,n-m}, and the one copy that captures. x{0,n} keeps a child for each optional copy.
void Automaton::CompileRepeat(RegexNode &node) {
  const bool unbounded = node.max == RegexNode::kUnbounded;
  const RegexNode atom = std::move(node.children[0]);
  nodes_ += CountNodes(atom) * (node.min > 0 ? node.min + 1 : std::max(node.max, 1));
  if (nodes_ > kMaxRegexNodes) FailRegex("regular expression is too complex");
  if (node.min > 0) {
    RegexNode leading(RegexNode::kSequence);
    leading.preference = node.preference;
    leading.children.assign(node.min - 1, atom);
    if (node.max != node.min) {
      RegexNode &optional = leading.children.emplace_back(RegexNode::kRepeat);
      optional.max = unbounded ? node.max : node.max - node.min;
      optional.children = {atom};
    }
    DropCaptures(leading);
    node.kind = RegexNode::kSequence;
    node.children = {std::move(leading), atom};
    return Compile(node);
  }
  node.children.assign(unbounded ? 1 : node.max, atom);
  for (RegexNode &child : node.children) {
    Emit(nullptr);
    Compile(child);
  }
  if (unbounded) program_.push_back({nullptr, node.first, node.first});
  for (RegexNode &child : node.children) program_[child.first - 1].other = program_.size();
}

void Automaton::FindOpenings() {
  CharacterSet openings;
  bool empty = false, free = false;
  std::vector<bool> seen(program_.size() + 1);
  for (std::vector<int> stack{0}; !stack.empty();) {
    size_t at = stack.back();
    stack.pop_back();
    if (seen[at]) continue;
    seen[at] = true;
    const RegexNode *node = at < program_.size() ? program_[at].node : nullptr;
    if (at == program_.size()) empty = free = true;
    else if (!node) stack.insert(stack.end(), {program_[at].next, program_[at].other});
    else if (node->kind == RegexNode::kCharacter) openings.Add(node->set), free = true;
    else if (node->kind == RegexNode::kAnchor && node->anchor == Anchor::kStart) empty = true;
    else stack.push_back(program_[at].next);
  }
  anchored_ = !free;
  if (!empty) openings_ = openings;
}

}  // namespace colonnade::pg
