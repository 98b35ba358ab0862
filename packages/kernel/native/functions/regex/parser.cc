#include "functions/regex/syntax.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

constexpr int kMaxDepth = 100;
constexpr int kMaxRepeat = 255;
constexpr size_t kMaxPatternBytes = 100'000;

// Each pair of characters is a range.
constexpr std::pair<Text, Text> kClasses[] = {
    {"alpha", "azAZ"},    {"digit", "09"},     {"alnum", "azAZ09"}, {"word", "azAZ09__"},       {"upper", "AZ"},
    {"lower", "az"},      {"space", "\t\r  "}, {"blank", "\t\t  "}, {"punct", "!/:@[`{~"},      {"graph", "!~"},
    {"xdigit", "09afAF"}, {"print", " ~"},     {"ascii", "\1\177"}, {"cntrl", "\1\37\177\177"},
};

CharacterSet ClassNamed(Text name) {
  for (auto [known, ranges] : kClasses) {
    if (known != name) continue;
    CharacterSet set;
    for (size_t at = 0; at < ranges.size(); at += 2) set.Add(ranges[at], ranges[at + 1]);
    return set;
  }
  FailRegex("invalid character class");
}

[[noreturn]] void Refuse(Text what) { Fail("0A000", Concat({what, " in regular expressions are not supported"})); }

void Adopt(RegexNode &parent, RegexNode child) {
  parent.captures |= child.captures;
  if (parent.preference == Preference::kNone) parent.preference = child.preference;
  parent.children.push_back(std::move(child));
}

class Parser {
 public:
  Parser(Text pattern, RegexOptions options, int &groups) : cursor_{pattern}, options_(options), groups_(groups) {}

  RegexNode Parse() {
    if (!options_.quoted) ReadPrefixes();
    RegexNode root = options_.quoted ? Quoted() : Choice(0);
    if (!cursor_.Done()) FailRegex("parentheses () not balanced");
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

  void SkipComments() {
    for (;;) {
      if (options_.expanded) cursor_.TakeWhile(IsSpace);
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
      Adopt(choice, std::move(sequence));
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
    Adopt(repeat, std::move(atom));
    return repeat.max == 0 ? RegexNode(RegexNode::kSequence) : repeat;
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
    if (looks) node.preference = Preference::kNone;
    if (!cursor_.Take(')')) FailRegex("parentheses () not balanced");
    return node;
  }

  RegexNode Bracket() {
    const bool negated = cursor_.Take('^');
    CharacterSet set;
    do {
      if (cursor_.Done()) FailRegex("brackets [] not balanced");
      if (cursor_.Take("[.") || cursor_.Take("[=")) Refuse("collating elements");
      if (cursor_.Take("[:")) {
        set.Add(ClassNamed(cursor_.TakeWhile(IsLetter)));
        if (!cursor_.Take(":]")) FailRegex("brackets [] not balanced");
      } else if (auto named = ClassEscape()) {
        set.Add(*named);
      } else {
        char32_t low = Character(), high = AtRange() && cursor_.Take('-') ? Character() : low;
        if (low > high) FailRegex("invalid character range");
        set.Add(low, high);
      }
      if (AtRange()) FailRegex("invalid character range");
    } while (!cursor_.Take(']'));
    return OneOf(set, negated);
  }

  bool AtRange() const { return cursor_.Peek() == '-' && cursor_.Peek(1) != ']' && cursor_.Peek(1) != 0; }

  std::optional<CharacterSet> ClassEscape() {
    const char letter = cursor_.Peek(1), lower = ToLower(letter);
    if (cursor_.Peek() != '\\' || !Contains("dsw", lower)) return std::nullopt;
    cursor_.at += 2;
    CharacterSet set = ClassNamed(lower == 'd' ? "digit" : lower == 's' ? "space" : "word");
    return letter == lower ? set : set.Complement();
  }

  char32_t Character() {
    if (!cursor_.Take('\\') || (!cursor_.Done() && !IsAlphanumeric(cursor_.Peek())))
      return NextCodePoint(cursor_.text, cursor_.at);
    const char letter = cursor_.Peek();
    cursor_.at++;
    if (size_t known = Text("abBefnrtv").find(letter); known != Text::npos) return "\a\b\\\033\f\n\r\t\v"[known];
    if (letter == 'c' && !cursor_.Done()) return NextCodePoint(cursor_.text, cursor_.at) & 31;
    if (letter == 'x') return Number(16, 1, 8);
    if (letter == 'u') return Number(16, 4, 4);
    if (letter == 'U') return Number(16, 8, 8);
    if (letter == '0') return Number(8, 0, 2);
    if (IsDigit(letter)) Refuse("back references");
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
    if (options_.ignore_case) set.AddOtherCase();
    if (negated && options_.dot_stops_at_newline) set.Add('\n', '\n');
    RegexNode node(RegexNode::kCharacter);
    node.set = negated ? set.Complement() : set;
    return node;
  }

  RegexNode Single(char32_t c) const {
    CharacterSet set;
    set.Add(c, c);
    return OneOf(set, false);
  }

  static RegexNode AnchorAt(Anchor anchor) {
    RegexNode node(RegexNode::kAnchor);
    node.anchor = anchor;
    return node;
  }

  Cursor cursor_;
  RegexOptions options_;
  int &groups_;
  int lookarounds_ = 0;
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
