#include <map>
#include <utility>

#include "functions/regex/classes.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

constexpr int kMaxDepth = 100;
constexpr int kMaxRepeat = 255;
constexpr size_t kMaxPatternBytes = 100'000;
// Matching with back references recurses over the groups and the references.
constexpr int kMaxWithReferences = 500;

[[noreturn]] void Refuse(Text what) { Fail("0A000", Concat({what, " in regular expressions are not supported"})); }

void Adopt(RegexNode &parent, RegexNode child) {
  parent.captures |= child.captures;
  parent.refers |= child.refers;
  if (parent.preference == Preference::kNone) parent.preference = child.preference;
  parent.mixed |= child.mixed || (child.preference != Preference::kNone && child.preference != parent.preference);
  parent.children.push_back(std::move(child));
}

bool IsPlain(const RegexNode &node) { return !node.captures && !node.refers && !node.mixed; }

// Plain neighbours of one preference take their share of a match together.
RegexNode WithRunsJoined(RegexNode sequence) {
  if (!sequence.captures && !sequence.refers) return sequence;
  RegexNode joined(RegexNode::kSequence), run(RegexNode::kSequence);
  auto close = [&] {
    if (!run.children.empty()) Adopt(joined, std::exchange(run, RegexNode(RegexNode::kSequence)));
  };
  for (RegexNode &child : sequence.children) {
    const bool clashes = run.preference != Preference::kNone && child.preference != Preference::kNone &&
                         run.preference != child.preference;
    const bool joins = IsPlain(child) && !clashes;
    if (!joins) close();
    Adopt(joins ? run : joined, std::move(child));
  }
  close();
  return joined;
}

// What the node could match anywhere: the automaton has this in the place of a reference to it.
RegexNode Unconstrained(const RegexNode &node) {
  if (node.kind == RegexNode::kAnchor || node.kind == RegexNode::kLookaround) return RegexNode(RegexNode::kSequence);
  RegexNode copy(node.kind);
  copy.set = node.set, copy.min = node.min, copy.max = node.max;
  for (const RegexNode &child : node.children) copy.children.push_back(Unconstrained(child));
  return copy;
}

bool MayRefer(Text pattern) {
  for (size_t at = 1; at < pattern.size(); at++) {
    if (pattern[at - 1] == '\\' && IsDigit(pattern[at])) return true;
  }
  return false;
}

class Parser {
 public:
  Parser(Text pattern, RegexOptions options, int &groups)
      : cursor_{pattern}, options_(options), groups_(groups), may_refer_(MayRefer(pattern)) {}

  RegexNode Parse() {
    if (!options_.quoted) ReadPrefixes();
    RegexNode root = options_.quoted ? Quoted() : Choice(0);
    if (!cursor_.Done()) FailRegex("parentheses () not balanced");
    if (references_ > 0 && references_ + groups_ > kMaxWithReferences) FailRegex("regular expression is too complex");
    return root;
  }

 private:
  void ReadPrefixes() {
    if ((options_.quoted = cursor_.Take("***="))) return;
    cursor_.Take("***:");
    if (!IsLetter(cursor_.Peek(2)) || !cursor_.Take("(?")) return;
    for (; !cursor_.Take(')'); cursor_.at++) {
      if (cursor_.Peek() == 'g' || !options_.Set(cursor_.Peek())) FailRegex("invalid embedded option");
    }
  }

  RegexNode Quoted() {
    RegexNode sequence(RegexNode::kSequence);
    while (!cursor_.Done()) Adopt(sequence, Single(NextCodePoint(cursor_.text, cursor_.at)));
    return sequence;
  }

  void SkipSpaces() {
    for (size_t next = cursor_.at; !cursor_.Done(); cursor_.at = next) {
      const char32_t c = NextCodePoint(cursor_.text, next);
      if ((options_.ascii && c >= 128) || !IsOfClass(c, CharacterClass::kSpace)) return;
    }
  }

  void SkipComments() {
    for (;;) {
      if (options_.expanded) SkipSpaces();
      const char end = cursor_.Take("(?#") ? ')' : options_.expanded && cursor_.Take('#') ? '\n' : 0;
      if (end == 0) return;
      cursor_.TakeWhile([end](char c) { return c != end; });
      cursor_.Take(end);
    }
  }

  RegexNode Choice(int depth) {
    if (depth > kMaxDepth) FailRegex("regular expression is too complex");
    RegexNode choice(RegexNode::kChoice);
    choice.preference = Preference::kLongest;
    do {
      RegexNode sequence(RegexNode::kSequence);
      while (SkipComments(), !cursor_.Done() && !Contains("|)", cursor_.Peek())) Adopt(sequence, Piece(depth));
      Adopt(choice, WithRunsJoined(std::move(sequence)));
    } while (cursor_.Take('|'));
    return choice.children.size() == 1 ? std::move(choice.children[0]) : choice;
  }

  bool AtQuantifier() const {
    return Contains("*+?", cursor_.Peek()) || (cursor_.Peek() == '{' && IsDigit(cursor_.Peek(1)));
  }

  RegexNode Piece(int depth) {
    if (AtQuantifier()) FailRegex("quantifier operand invalid");
    RegexNode atom = Atom(depth);
    SkipComments();
    if (!AtQuantifier() || atom.kind == RegexNode::kAnchor || atom.kind == RegexNode::kLookaround) return atom;
    RegexNode repeat(RegexNode::kRepeat);
    const char mark = cursor_.text[cursor_.at++];
    repeat.min = mark == '+';
    repeat.max = mark == '?' ? 1 : RegexNode::kUnbounded;
    const bool varies = mark != '{' || ReadBounds(repeat);
    const bool lazy = cursor_.Take('?');
    if (varies) repeat.preference = lazy ? Preference::kShortest : Preference::kLongest;
    if (repeat.max == 0) return RegexNode(RegexNode::kSequence);
    if (atom.kind != RegexNode::kBackReference) return Adopt(repeat, std::move(atom)), repeat;
    // A reference counts its own repetitions.
    atom.min = repeat.min, atom.max = repeat.max, atom.preference = repeat.preference;
    Adopt(repeat, std::move(atom.children[0]));
    atom.children[0] = std::move(repeat);
    return atom;
  }

  // True if it has a comma.
  bool ReadBounds(RegexNode &repeat) {
    auto count = [&] { return std::min<int64_t>(DigitsValue(cursor_.TakeWhile(IsDigit)), kMaxRepeat + 1); };
    repeat.min = repeat.max = count();
    const bool range = cursor_.Take(',');
    if (range) repeat.max = IsDigit(cursor_.Peek()) ? count() : RegexNode::kUnbounded;
    const int most = repeat.max == RegexNode::kUnbounded ? repeat.min : repeat.max;
    if (!cursor_.Take('}') || most > kMaxRepeat || repeat.min > most) FailRegex("invalid repetition count(s)");
    return range;
  }

  RegexNode Atom(int depth) {
    if (cursor_.Take('(')) return Parenthesized(depth);
    if (cursor_.Take("[[:<:]]")) return AnchorAt(Anchor::kWordStart);
    if (cursor_.Take("[[:>:]]")) return AnchorAt(Anchor::kWordEnd);
    if (cursor_.Take('[')) return Bracket();
    if (cursor_.Take('^')) return AnchorAt(options_.anchors_match_lines ? Anchor::kLineStart : Anchor::kStart);
    if (cursor_.Take('$')) return AnchorAt(options_.anchors_match_lines ? Anchor::kLineEnd : Anchor::kEnd);
    if (cursor_.Take('.')) return OneOf({}, true);
    if (auto set = ClassEscape()) return OneOf(*set, false);
    if (const int group = ReferenceEscape()) return ReferenceTo(group);
    constexpr Anchor kEscaped[] = {Anchor::kStart,   Anchor::kEnd,      Anchor::kWordStart,
                                   Anchor::kWordEnd, Anchor::kWordEdge, Anchor::kNotWordEdge};
    size_t anchor = Text("AZmMyY").find(cursor_.Peek(1));
    if (anchor == Text::npos || !cursor_.Take('\\')) return Single(Character());
    cursor_.at++;
    return AnchorAt(kEscaped[anchor]);
  }

  RegexNode Parenthesized(int depth) {
    RegexNode node(RegexNode::kSequence);
    node.behind = cursor_.Take("?<");
    if (node.behind || cursor_.Take('?')) {
      node.negated = cursor_.Take('!');
      if (node.negated || cursor_.Take('=')) node.kind = RegexNode::kLookaround;
      else if (node.behind || !cursor_.Take(':')) FailRegex("quantifier operand invalid");
    } else if (lookarounds_ == 0) {
      node.kind = RegexNode::kGroup, node.group = ++groups_, node.captures = true;
    }
    const bool looks = node.kind == RegexNode::kLookaround;
    lookarounds_ += looks;
    Adopt(node, Choice(depth + 1));
    lookarounds_ -= looks;
    if (looks) node.preference = Preference::kNone, node.mixed = false;
    if (may_refer_ && node.group > 0 && node.group <= kMaxWithReferences)
      closed_.emplace(node.group, Unconstrained(node));
    if (!cursor_.Take(')')) FailRegex("parentheses () not balanced");
    return node;
  }

  // The group's number, or 0. Several digits that name no group are a character in octal.
  int ReferenceEscape() {
    Cursor ahead = cursor_;
    if (!ahead.Take('\\') || ahead.Peek() == '0') return 0;
    const Text digits = ahead.TakeWhile(IsDigit);
    if (digits.empty() || (digits.size() > 1 && DigitsValue(digits) > groups_)) return 0;
    cursor_ = ahead;
    return DigitsValue(digits);
  }

  RegexNode ReferenceTo(int group) {
    const auto found = closed_.find(group);
    if (found != closed_.end()) copied_ += CountNodes(found->second);
    if (group > kMaxWithReferences || copied_ > kMaxRegexNodes / 10) FailRegex("regular expression is too complex");
    if (found == closed_.end() || lookarounds_ > 0) FailRegex("invalid backreference number");
    references_++;
    RegexNode node(RegexNode::kBackReference);
    node.refers = true, node.group = group, node.min = node.max = 1;
    node.ascii = options_.ascii, node.ignore_case = options_.ignore_case;
    node.children = {found->second};
    return node;
  }

  RegexNode Bracket() {
    const bool negated = cursor_.Take('^');
    CharacterSet set;
    do {
      if (cursor_.Done()) FailRegex("brackets [] not balanced");
      if (cursor_.Take("[.") || cursor_.Take("[=")) Refuse("collating elements");
      if (cursor_.Take("[:")) {
        set.Add(ClassNamed(cursor_.TakeWhile(IsLetter), true, options_));
        if (!cursor_.Take(":]")) FailRegex("brackets [] not balanced");
      } else if (auto named = ClassEscape()) {
        set.Add(*named);
      } else {
        AddMember(set);
      }
      if (AtRange()) FailRegex("invalid character range");
    } while (!cursor_.Take(']'));
    return OneOf(set, negated);
  }

  void AddMember(CharacterSet &set) {
    const char32_t low = Character();
    if (!AtRange() || !cursor_.Take('-')) return AddCharacter(set, low, options_);
    const char32_t high = Character();
    if (low > high) FailRegex("invalid character range");
    AddRange(set, low, high, options_);
  }

  bool AtRange() const { return cursor_.Peek() == '-' && cursor_.Peek(1) != ']' && cursor_.Peek(1) != 0; }

  std::optional<CharacterSet> ClassEscape() {
    const char letter = cursor_.Peek(1), lower = ToLower(letter);
    if (cursor_.Peek() != '\\' || !Contains("dsw", lower)) return std::nullopt;
    cursor_.at += 2;
    return ClassNamed(lower == 'd' ? "digit" : lower == 's' ? "space" : "word", letter == lower, options_);
  }

  char32_t Character() {
    if (ReferenceEscape()) FailRegex("invalid escape \\ sequence");
    if (!cursor_.Take('\\') || (!cursor_.Done() && !IsAlphanumeric(cursor_.Peek())))
      return NextCodePoint(cursor_.text, cursor_.at);
    const char letter = cursor_.Peek();
    cursor_.at++;
    if (size_t known = Text("abBefnrtv").find(letter); known != Text::npos) return "\a\b\\\033\f\n\r\t\v"[known];
    if (letter == 'c' && !cursor_.Done()) return NextCodePoint(cursor_.text, cursor_.at) & 31;
    if (letter == 'x') return Number(16, 1, 8);
    if (letter == 'u') return Number(16, 4, 4);
    if (letter == 'U') return Number(16, 8, 8);
    if (IsDigit(letter)) return cursor_.at--, Number(8, 1, letter < '4' ? 3 : 2);
    FailRegex("invalid escape \\ sequence");
  }

  char32_t Number(int base, int fewest, int most) {
    char32_t value = 0;
    int count = 0;
    for (int digit; count < most && (digit = HexValue(cursor_.Peek())) >= 0 && digit < base; count++, cursor_.at++)
      value = value * base + digit;
    if (count < fewest || value > 0x7FFFFFFE) FailRegex("invalid escape \\ sequence");
    return value;
  }

  RegexNode OneOf(CharacterSet set, bool negated) const {
    if (negated && options_.dot_stops_at_newline) set.Add('\n', '\n');
    RegexNode node(RegexNode::kCharacter);
    node.set = negated ? set.Complement() : set;
    return node;
  }

  RegexNode Single(char32_t c) const {
    CharacterSet set;
    AddCharacter(set, c, options_);
    return OneOf(set, false);
  }

  RegexNode AnchorAt(Anchor anchor) const {
    RegexNode node(RegexNode::kAnchor);
    node.anchor = anchor, node.ascii = options_.ascii;
    return node;
  }

  Cursor cursor_;
  RegexOptions options_;
  int &groups_;
  const bool may_refer_;
  int lookarounds_ = 0, references_ = 0;
  std::map<int, RegexNode> closed_;
  size_t copied_ = 0;
};

}  // namespace

bool RegexOptions::Set(char flag) {
  if (flag == 'b' || flag == 'e') Refuse("the basic and extended syntaxes");
  if (Contains("ic", flag)) ignore_case = flag == 'i';
  else if (Contains("xt", flag)) expanded = flag == 'x';
  else if (Contains("mnpsw", flag))
    dot_stops_at_newline = Contains("mnp", flag), anchors_match_lines = Contains("mnw", flag);
  else if (flag == 'q') quoted = true;
  else if (flag == 'g') global = true;
  else return false;
  return true;
}

void FailRegex(Text problem) { Fail("2201B", Concat({"invalid regular expression: ", problem})); }

RegexNode ParseRegex(Text pattern, RegexOptions options, int &groups) {
  if (pattern.size() > kMaxPatternBytes) FailRegex("regular expression is too complex");
  return Parser(pattern, options, groups).Parse();
}

}  // namespace colonnade::pg
