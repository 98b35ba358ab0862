#include "functions/regex/regex.h"

#include <algorithm>

namespace colonnade::pg {

std::optional<Span> Regex::Find(Text text, size_t from) {
  if (root_.refers) return FindVerified(text, from);
  return automaton_.Search(text, from, PrefersLong(root_) ? Preference::kLongest : Preference::kShortest);
}

Groups Regex::GroupsOf(Text text, Span match) {
  Groups groups(groups_ + 1);
  groups[0] = match;
  Verify(root_, text, match, groups);
  return groups;
}

bool Regex::Matches(const RegexNode &node, Text text, Span span) {
  return automaton_.Start({node.first, node.last}, text, {span.begin}, span.end, false).has_value();
}

// The node is known to match the span exactly.
void Regex::Divide(const RegexNode &node, Text text, Span span, Groups &groups) {
  if (!node.captures) return;
  if (node.kind == RegexNode::kRepeat) return DivideRepeat(node, text, span, groups);
  if (node.kind == RegexNode::kGroup) groups[node.group] = span;
  auto captures = [](const RegexNode &child) { return child.captures; };
  const auto after_captures = std::find_if(node.children.rbegin(), node.children.rend(), captures).base();
  for (auto child = node.children.begin(); child != after_captures; ++child) {
    if (node.kind == RegexNode::kChoice) {
      if (Matches(*child, text, span)) return Divide(*child, text, span, groups);
      continue;
    }
    size_t end = span.end;
    if (child->kind == RegexNode::kCharacter || child->kind == RegexNode::kAnchor) {
      end = Advance(text, span.begin, child->kind == RegexNode::kCharacter);
    } else if (child + 1 != node.children.end()) {
      auto ends = automaton_.Ends({child->first, child->last}, text, span);
      end = ends.size() == 1
                ? ends[0]
                : automaton_.Start({child->last, node.last}, text, ends, span.end, PrefersLong(*child)).value();
    }
    Divide(*child, text, {span.begin, end}, groups);
    span.begin = end;
  }
}

// Only the last round captures. An empty span has one empty round, if the repeated part is greedy and allows it.
void Regex::DivideRepeat(const RegexNode &node, Text text, Span span, Groups &groups) {
  const bool unbounded = node.max == RegexNode::kUnbounded;
  for (auto child = node.children.begin();; child += !unbounded) {
    if (span.begin == span.end) {
      if (PrefersLong(*child) && Matches(*child, text, span)) Divide(*child, text, span, groups);
      return;
    }
    auto ends = automaton_.Ends({child->first, child->last}, text, span);
    if (ends.at(0) == span.begin) ends.erase(ends.begin());
    const Part rest{unbounded ? node.first : child->last, node.last};
    size_t end = ends.size() == 1 && unbounded
                     ? ends[0]
                     : automaton_.Start(rest, text, ends, span.end, PrefersLong(*child)).value_or(span.begin);
    if (end == span.end) return Divide(*child, text, span, groups);
    if (unbounded && end == span.begin) return;
    span.begin = end;
  }
}

}  // namespace colonnade::pg
