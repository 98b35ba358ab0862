// PostgreSQL's regular expressions. RE2, which DuckDB has, picks other matches and other groups.
#pragma once

#include "functions/text/unicode.h"

namespace colonnade::pg {

struct RegexOptions {
  bool ignore_case = false;
  bool dot_stops_at_newline = false;
  bool anchors_match_lines = false;
  bool expanded = false;
  bool quoted = false;
  bool global = false;
  // Under COLLATE "C", only ASCII has classes and case.
  bool ascii = false;

  // False if there is no such flag.
  bool Set(char flag);
};

class CharacterSet {
 public:
  void Add(char32_t low, char32_t high);
  // Adds the characters beyond ASCII that are of the class, or those that are not.
  void AddWide(CharacterClass kind, bool members);
  // Of a complement, it adds all that is beyond ASCII.
  void Add(const CharacterSet &other);
  CharacterSet Complement() const;
  bool Has(char32_t c) const { return c < 128 ? ascii_[c / 64] >> (c % 64) & 1 : HasWide(c); }
  bool HasAnyWide() const { return complemented_ || !wide_.empty() || !classes_.empty(); }

 private:
  bool HasWide(char32_t c) const;

  uint64_t ascii_[2] = {};
  std::vector<std::pair<char32_t, char32_t>> wide_;
  std::vector<std::pair<CharacterClass, bool>> classes_;
  // The last two list what it lacks.
  bool complemented_ = false;
};

enum class Anchor { kStart, kEnd, kLineStart, kLineEnd, kWordStart, kWordEnd, kWordEdge, kNotWordEdge };

enum class Preference { kNone, kLongest, kShortest };

struct RegexNode {
  enum Kind { kCharacter, kAnchor, kLookaround, kSequence, kChoice, kGroup, kRepeat, kBackReference };
  static constexpr int kUnbounded = -1;

  explicit RegexNode(Kind kind) : kind(kind) {}

  Kind kind;
  std::vector<RegexNode> children;
  Preference preference = Preference::kNone;
  // Whether it, or a part of it, is a group, is a back reference, or has parts of both preferences.
  bool captures = false, refers = false, mixed = false;

  CharacterSet set;
  Anchor anchor = Anchor::kStart;
  bool behind = false, negated = false;
  bool ascii = false, ignore_case = false;
  int group = 0;
  int min = 0, max = 0;

  // Its instructions, once it is compiled.
  int first = 0, last = 0;
};

size_t CountNodes(const RegexNode &node);

RegexNode ParseRegex(Text pattern, RegexOptions options, int &groups);

constexpr size_t kMaxRegexNodes = 200'000;

[[noreturn]] void FailRegex(Text problem);

}  // namespace colonnade::pg
