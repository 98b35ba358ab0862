#include "functions/regex/automaton.h"

#include <utility>

#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

// Of the character that has this byte.
bool IsWordAt(Text text, size_t at, bool ascii) {
  if (at >= text.size()) return false;
  if (ascii || !(text[at] & 0x80)) return IsAlphanumeric(text[at]) || text[at] == '_';
  while (at > 0 && IsContinuation(text[at])) at--;
  return IsOfClass(NextCodePoint(text, at), CharacterClass::kWord);
}

bool AnchorHolds(const RegexNode &node, Text text, size_t at) {
  auto word = [&](size_t place) { return IsWordAt(text, place, node.ascii); };
  switch (node.anchor) {
    case Anchor::kStart: return at == 0;
    case Anchor::kEnd: return at == text.size();
    case Anchor::kLineStart: return at == 0 || text[at - 1] == '\n';
    case Anchor::kLineEnd: return at == text.size() || text[at] == '\n';
    case Anchor::kWordStart: return !word(at - 1) && word(at);
    case Anchor::kWordEnd: return word(at - 1) && !word(at);
    default: return (word(at - 1) != word(at)) == (node.anchor == Anchor::kWordEdge);
  }
}

constexpr size_t kNever = Text::npos;

// A policy steers a run. NextStart gives the first place, from `at` on, where a thread may start. Where two threads
// meet the one that started earlier goes on, unless `late` is set. Keeps says whether a thread is still of use.
struct Policy {
  bool late = false;
  bool Keeps(size_t) const { return true; }
};

struct Searching : Policy {
  Text text;
  const Automaton &automaton;
  Preference preference;
  std::optional<Span> best;

  size_t NextStart(size_t at) const { return best ? kNever : automaton.NextOpening(text, at); }
  bool Keeps(size_t start) const {
    return !best || (preference != Preference::kNone && start < best->begin + (preference == Preference::kLongest));
  }
  void Accept(Span match) { best = match; }
};

struct CollectingEnds : Policy {
  size_t begin;
  std::vector<size_t> ends;

  size_t NextStart(size_t at) const { return at == begin ? at : kNever; }
  void Accept(Span match) { ends.push_back(match.end); }
};

struct FindingEnd : Policy {
  size_t begin;
  bool found = false;

  size_t NextStart(size_t at) const { return at == begin ? at : kNever; }
  bool Keeps(size_t) const { return !found; }
  void Accept(Span) { found = true; }
};

// With no starts given, any place is one.
struct ChoosingStart : Policy {
  const std::vector<size_t> *starts;
  size_t end;
  std::optional<size_t> chosen;

  size_t NextStart(size_t at) const {
    if (!starts) return at;
    auto next = std::lower_bound(starts->begin(), starts->end(), at);
    return next == starts->end() ? kNever : *next;
  }
  void Accept(Span match) {
    if (match.end == end) chosen = match.begin;
  }
};

}  // namespace

template <class Policy>
void Automaton::Run(Part part, Text text, Span span, Policy &policy) {
  if (level_ == workspaces_.size()) workspaces_.emplace_back().visited.resize(program_.size() + 1);
  Workspace &work = workspaces_[level_];
  // Follows the instructions that read nothing, up to those that read a character.
  auto follow = [&](Thread thread, size_t at) {
    work.stack.assign(1, thread.at);
    while (!work.stack.empty() && policy.Keeps(thread.start)) {
      pace_.Step();
      const int next = work.stack.back();
      work.stack.pop_back();
      if (std::exchange(work.visited[next], work.step) == work.step) continue;
      if (next == part.last) {
        policy.Accept({thread.start, at});
        continue;
      }
      const Instruction &instruction = program_[next];
      if (!instruction.node) work.stack.push_back(instruction.other), work.stack.push_back(instruction.next);
      else if (instruction.node->kind == RegexNode::kCharacter) work.waiting.push_back({next, thread.start});
      else if (Holds(*instruction.node, text, at)) work.stack.push_back(instruction.next);
    }
  };
  work.arrived.clear();
  for (size_t at = span.begin, start = policy.NextStart(at);;) {
    if (start < at) start = policy.NextStart(at);
    if (work.arrived.empty() && (at = start = policy.NextStart(at)) > span.end) return;
    if (start == at) work.arrived.insert(policy.late ? work.arrived.begin() : work.arrived.end(), {part.first, at});
    work.step++;
    work.waiting.clear();
    for (Thread thread : work.arrived) follow(thread, at);
    if (at == span.end) return;
    const char32_t c = NextCodePoint(text, at);
    work.arrived.clear();
    for (Thread thread : work.waiting) {
      if (program_[thread.at].node->set.Has(c) && policy.Keeps(thread.start))
        work.arrived.push_back({thread.at + 1, thread.start});
    }
  }
}

bool Automaton::Holds(const RegexNode &node, Text text, size_t at) {
  if (node.kind == RegexNode::kAnchor) return AnchorHolds(node, text, at);
  const Part part{node.first + 1, node.last};
  ChoosingStart behind{{}, nullptr, at, {}};
  FindingEnd ahead{{}, at};
  level_++;
  if (node.behind) Run(part, text, {LookbehindStart(part, text, at), at}, behind);
  else Run(part, text, {at, text.size()}, ahead);
  level_--;
  return (behind.chosen || ahead.found) != node.negated;
}

// A part with no loop matches at most one character for each of its instructions.
size_t Automaton::LookbehindStart(Part part, Text text, size_t at) const {
  for (int next = part.first; next < part.last; next++) {
    if (program_[next].next <= next) return 0;
    if (at > 0) at--;
    while (at > 0 && IsContinuation(text[at])) at--;
  }
  return at;
}

std::optional<Span> Automaton::SearchByThreads(Text text, size_t from, Preference preference) {
  Searching policy{{}, text, *this, preference, {}};
  Run(Whole(), text, {from, text.size()}, policy);
  return policy.best;
}

std::vector<size_t> Automaton::EndsByThreads(Part part, Text text, Span span) {
  CollectingEnds policy{{}, span.begin, {}};
  Run(part, text, span, policy);
  return policy.ends;
}

std::optional<size_t> Automaton::StartByThreads(Part part, Text text, const std::vector<size_t> &starts, size_t end,
                                                bool last) {
  ChoosingStart policy{{last}, &starts, end, {}};
  if (!starts.empty()) Run(part, text, {starts[0], end}, policy);
  return policy.chosen;
}

}  // namespace colonnade::pg
