// Matches an expression that has back references. That can take very long, as it does in PostgreSQL.
#include <set>

#include "functions/regex/regex.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

void Forget(const RegexNode &node, Groups &groups) {
  if (!node.captures) return;
  if (node.kind == RegexNode::kGroup) groups[node.group].reset();
  for (const RegexNode &child : node.children) Forget(child, groups);
}

bool Repeats(const RegexNode &reference, Text text, Span span, const std::optional<Span> &group) {
  if (!group) return false;
  if (group->begin == group->end) return span.begin == span.end;
  auto next = [&](size_t &at) {
    const char32_t c = NextCodePoint(text, at);
    return reference.ignore_case && (c < 128 || !reference.ascii) ? LowerCase(c) : c;
  };
  int64_t count = 0;
  for (size_t at = span.begin; at < span.end; count++) {
    for (size_t original = group->begin; original < group->end;) {
      if (at == span.end || next(at) != next(original)) return false;
    }
  }
  return count >= reference.min && (reference.max == RegexNode::kUnbounded || count <= reference.max);
}

}  // namespace

std::vector<size_t> Regex::EndsToTry(const RegexNode &node, Text text, Span span) {
  auto ends = automaton_.Ends({node.first, node.last}, text, span);
  if (!PrefersLong(node)) std::reverse(ends.begin(), ends.end());
  return ends;
}

// Each pass tries the starts up to where the automaton first finds an end. As in PostgreSQL, none starts at the text's
// end but the first.
std::optional<Span> Regex::FindVerified(Text text, size_t from) {
  while (const auto first = automaton_.Search(text, from, Preference::kNone)) {
    for (size_t begin = automaton_.Search(text, from, Preference::kShortest)->begin;; begin = Advance(text, begin)) {
      for (auto ends = EndsToTry(root_, text, {begin, text.size()}); !ends.empty(); ends.pop_back()) {
        Groups groups(groups_ + 1);
        if (Verify(root_, text, {begin, ends.back()}, groups)) return Span{begin, ends.back()};
      }
      if (begin >= first->end) break;
    }
    if ((from = Advance(text, first->end)) == text.size()) break;
  }
  return std::nullopt;
}

// The automaton is known to match the span. If this fails, it has set no group.
bool Regex::Verify(const RegexNode &node, Text text, Span span, Groups &groups) {
  if (!node.refers) return Divide(node, text, span, groups), true;
  CheckCancelled();
  if (node.kind == RegexNode::kBackReference) return Repeats(node, text, span, groups[node.group]);
  // Compiling makes a sequence of some repetitions, which keeps its bounds.
  if (node.max != 0) return VerifyRounds(node, text, span, groups);
  if (node.kind == RegexNode::kChoice) {
    return std::any_of(node.children.begin(), node.children.end(), [&](const RegexNode &child) {
      return Matches(child, text, span) && Verify(child, text, span, groups);
    });
  }
  if (!VerifySequence(node, 0, text, span, groups)) return false;
  if (node.kind == RegexNode::kGroup) groups[node.group] = span;
  return true;
}

bool Regex::VerifySequence(const RegexNode &node, size_t from, Text text, Span span, Groups &groups) {
  const RegexNode &child = node.children[from];
  if (from + 1 == node.children.size()) return Verify(child, text, span, groups);
  for (auto ends = EndsToTry(child, text, span); !ends.empty(); ends.pop_back()) {
    const size_t end = ends.back();
    if (!automaton_.Start({child.last, node.last}, text, {end}, span.end, false)) continue;
    if (!Verify(child, text, {span.begin, end}, groups)) continue;
    if (VerifySequence(node, from + 1, text, {end, span.end}, groups)) return true;
    Forget(child, groups);
  }
  return false;
}

// No round sees the groups of another, so a place from which the rest has failed need not be tried again.
bool Regex::VerifyRounds(const RegexNode &node, Text text, Span span, Groups &groups) {
  const RegexNode &atom = node.children.back();
  const bool unbounded = node.max == RegexNode::kUnbounded, may_skip = node.min == 0 && span.begin == span.end;
  if (may_skip && !PrefersLong(atom)) return true;
  struct Round {
    size_t begin;
    std::vector<size_t> ends;
  };
  std::vector<Round> rounds{{span.begin, EndsToTry(atom, text, span)}};
  std::set<std::pair<size_t, int64_t>> tried;
  while (!rounds.empty()) {
    Round &round = rounds.back();
    if (round.ends.empty()) {
      rounds.pop_back();
      continue;
    }
    const Span part{round.begin, round.ends.back()};
    round.ends.pop_back();
    const int64_t count = rounds.size(), missing = node.min - count;
    const bool last = part.end == span.end;
    if (last ? missing > 0 : !unbounded && count >= node.max) continue;
    // A round is empty only where there are too few characters for the rounds that must follow.
    if (!last && part.begin == part.end && (missing <= 0 || Advance(text, part.end, missing) < span.end)) continue;
    const std::pair place(part.end, unbounded ? std::min<int64_t>(count, node.min) : count);
    if (tried.count(place) || !Verify(atom, text, part, groups)) continue;
    if (last) return true;
    Forget(atom, groups);
    tried.insert(place);
    rounds.push_back({part.end, EndsToTry(atom, text, {part.end, span.end})});
  }
  return may_skip;
}

}  // namespace colonnade::pg
