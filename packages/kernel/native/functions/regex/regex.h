#pragma once

#include "functions/regex/automaton.h"

namespace colonnade::pg {

// The whole match, and then each group.
using Groups = std::vector<std::optional<Span>>;

inline bool PrefersLong(const RegexNode &node) { return node.preference != Preference::kShortest; }

// As in POSIX, the extent of a match is settled first, and then each part takes what it prefers, from the left.
class Regex {
 public:
  Regex(Text pattern, RegexOptions options) : root_(ParseRegex(pattern, options, groups_)), automaton_(root_) {}
  Regex(const Regex &) = delete;

  bool Occurs(Text text) { return root_.refers ? Find(text, 0).has_value() : automaton_.Occurs(text); }
  std::optional<Span> Find(Text text, size_t from);
  Groups GroupsOf(Text text, Span match);

 private:
  void Divide(const RegexNode &node, Text text, Span span, Groups &groups);
  void DivideRepeat(const RegexNode &node, Text text, Span span, Groups &groups);
  bool Matches(const RegexNode &node, Text text, Span span);

  // The automaton only narrows down what a back reference matches. These try each division that it allows.
  std::optional<Span> FindVerified(Text text, size_t from);
  bool Verify(const RegexNode &node, Text text, Span span, Groups &groups);
  bool VerifySequence(const RegexNode &node, size_t from, Text text, Span span, Groups &groups);
  bool VerifyRounds(const RegexNode &node, Text text, Span span, Groups &groups);
  // The ends of the node's matches from the span's start, with the one that it likes least first.
  std::vector<size_t> EndsToTry(const RegexNode &node, Text text, Span span);

  int groups_ = 0;
  RegexNode root_;
  Automaton automaton_;
};

}  // namespace colonnade::pg
