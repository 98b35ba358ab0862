#include "functions/groups.h"
#include "functions/regex/regex.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

struct Flags : ParsedFromText {
  RegexOptions options;
  Text letters;

  explicit Flags(Text text) : letters(text) {
    for (char flag : text) {
      CheckCancelled();
      if (!options.Set(flag)) FailOn("22023", "invalid regular expression option", text);
    }
  }

  const Flags &NotGlobal() const {
    if (options.global) Fail("22023", "this function does not support the \"global\" option");
    return *this;
  }
};

// Compiles on first use, since that needs the flags.
class Pattern : ParsedFromText {
 public:
  explicit Pattern(Text text, bool ascii = false) : text_(text), ascii_(ascii) {}

  Regex &With(const Flags &flags) const {
    if (!regex_ || flags.letters != letters_) {
      RegexOptions options = flags.options;
      options.ascii = ascii_;
      regex_ = std::make_unique<Regex>(text_, options);
    }
    letters_ = flags.letters;
    return *regex_;
  }

 private:
  Text text_;
  bool ascii_;
  mutable Text letters_;
  mutable std::unique_ptr<Regex> regex_;
};

struct AsciiPattern : Pattern {
  explicit AsciiPattern(Text text) : Pattern(text, true) {}
};

Text Slice(Text text, Span span) { return text.substr(span.begin, span.end - span.begin); }

std::optional<Text> Slice(Text text, const std::optional<Span> &span) {
  return span ? std::optional(Slice(text, *span)) : std::nullopt;
}

std::vector<Span> FindAll(Regex &regex, Text text, size_t from, size_t most) {
  std::vector<Span> matches;
  while (matches.size() < most) {
    auto match = regex.Find(text, from);
    if (!match) break;
    matches.push_back(*match);
    if (match->begin == text.size()) break;
    from = match->end > match->begin ? match->end : Advance(text, match->end);
  }
  return matches;
}

size_t Most(const Flags &flags) { return flags.options.global ? SIZE_MAX : 1; }

// The groups, or the whole match if there are none.
List<Text> Captured(Regex &regex, Text text, Span match) {
  Groups groups = regex.GroupsOf(text, match);
  List<Text> texts;
  for (size_t at = groups.size() > 1; at < groups.size(); at++) texts.push_back(Slice(text, groups[at]));
  return texts;
}

bool Like(Text text, const Pattern &pattern, const Flags &flags) {
  return pattern.With(flags.NotGlobal()).Occurs(text);
}

std::optional<List<Text>> Match(Text text, const Pattern &pattern, const Flags &flags) {
  Regex &regex = pattern.With(flags.NotGlobal());
  auto match = regex.Find(text, 0);
  return match ? std::optional(Captured(regex, text, *match)) : std::nullopt;
}

std::optional<Text> Substring(Text text, const Pattern &pattern) {
  auto captured = Match(text, pattern, Flags(""));
  return captured ? captured->front() : std::nullopt;
}

std::vector<List<Text>> Matches(Text text, const Pattern &pattern, const Flags &flags) {
  Regex &regex = pattern.With(flags);
  std::vector<List<Text>> rows;
  for (Span match : FindAll(regex, text, 0, Most(flags))) {
    CheckCancelled();
    rows.push_back(Captured(regex, text, match));
  }
  return rows;
}

void AppendReplacement(std::string &result, Text replacement, Text text, const Groups &groups) {
  for (Cursor cursor{replacement}; result += cursor.TakeWhile([](char c) { return c != '\\'; }), cursor.Take('\\');) {
    const char next = cursor.Peek();
    if (next == '&' || (next >= '1' && next <= '9')) {
      size_t group = next == '&' ? 0 : next - '0';
      if (group < groups.size()) result += Slice(text, groups[group]).value_or("");
      CheckSize(result.size());
      cursor.at++;
    } else {
      cursor.Take('\\');
      result += '\\';
    }
  }
}

std::string ReplaceMatches(Text text, Regex &regex, const std::vector<Span> &matches, Text replacement) {
  std::string result;
  size_t copied = 0;
  for (Span match : matches) {
    result += Slice(text, Span{copied, match.begin});
    if (Contains(replacement, '\\')) AppendReplacement(result, replacement, text, regex.GroupsOf(text, match));
    else result += replacement;
    CheckSize(result.size());
    copied = match.end;
  }
  return result.append(text.substr(copied));
}

std::string Replace(Text text, const Pattern &pattern, Text replacement, const Flags &flags) {
  Regex &regex = pattern.With(flags);
  return ReplaceMatches(text, regex, FindAll(regex, text, 0, Most(flags)), replacement);
}

// An empty match does not split at either end of the text, nor just after another match.
std::vector<Text> Split(Text text, const Pattern &pattern, const Flags &flags) {
  std::vector<Text> parts;
  size_t begin = 0, last_end = 0;
  for (Span match : FindAll(pattern.With(flags.NotGlobal()), text, 0, SIZE_MAX)) {
    if (match.begin < text.size() && match.end > last_end)
      parts.push_back(Slice(text, Span{begin, match.begin})), begin = match.end;
    last_end = match.end;
  }
  parts.push_back(text.substr(begin));
  return parts;
}

void CheckParameter(Text name, int32_t value, int32_t least, int32_t most = INT32_MAX) {
  if (value < least || value > most)
    Fail("22023", Concat({"invalid value for parameter \"", name, "\": ", std::to_string(value)}));
}

std::vector<Span> FindFrom(Regex &regex, Text text, int32_t start, size_t most) {
  CheckParameter("start", start, 1);
  if (start - 1 > CountCharacters(text)) return {};
  return FindAll(regex, text, Advance(text, 0, start - 1), most);
}

// With n 0, it replaces all.
std::string ReplaceNth(Text text, const Pattern &pattern, Text replacement, int32_t start, int32_t n,
                       const Flags &flags) {
  CheckParameter("n", n, 0);
  Regex &regex = pattern.With(flags);
  auto matches = FindFrom(regex, text, start, n == 0 ? SIZE_MAX : n);
  matches.erase(matches.begin(), matches.begin() + std::clamp<int64_t>(n - 1, 0, matches.size()));
  return ReplaceMatches(text, regex, matches, replacement);
}

int32_t Count(Text text, const Pattern &pattern, int32_t start, const Flags &flags) {
  return FindFrom(pattern.With(flags.NotGlobal()), text, start, SIZE_MAX).size();
}

std::optional<Span> Nth(Text text, Regex &regex, int32_t start, int32_t n, int32_t group) {
  CheckParameter("n", n, 1);
  CheckParameter("subexpr", group, 0);
  auto matches = FindFrom(regex, text, start, n);
  if (matches.size() < static_cast<size_t>(n)) return std::nullopt;
  Groups groups = regex.GroupsOf(text, matches.back());
  if (groups.size() == 1) groups.push_back(groups[0]);
  return static_cast<size_t>(group) < groups.size() ? groups[group] : std::nullopt;
}

std::optional<Text> Substr(Text text, const Pattern &pattern, int32_t start, int32_t n, const Flags &flags,
                           int32_t group) {
  return Slice(text, Nth(text, pattern.With(flags.NotGlobal()), start, n, group));
}

int32_t Instr(Text text, const Pattern &pattern, int32_t start, int32_t n, int32_t end, const Flags &flags,
              int32_t group) {
  CheckParameter("endoption", end, 0, 1);
  auto span = Nth(text, pattern.With(flags.NotGlobal()), start, n, group);
  return span ? CountCharacters(text.substr(0, end ? span->end : span->begin)) + 1 : 0;
}

// Each function has a twin for COLLATE "C".
template <class Result, class... Rest>
void Add(Registry &registry, const std::string &name, Result (*function)(Text, const Pattern &, Rest...)) {
  registry.Add("pg_" + name, function);
  registry.Add("pg_ascii_" + name, [function](Text text, const AsciiPattern &pattern, Rest... rest) {
    return function(text, pattern, rest...);
  });
}

}  // namespace

void AddRegexFunctions(Registry &registry) {
  Add(registry, "regexp_like", Like);
  Add(registry, "regexp_match", Match);
  Add(registry, "regexp_matches", Matches);
  Add(registry, "regexp_substring", Substring);
  Add(registry, "regexp_replace", Replace);
  Add(registry, "regexp_replace", ReplaceNth);
  Add(registry, "regexp_split_to_array", Split);
  Add(registry, "regexp_count", Count);
  Add(registry, "regexp_substr", Substr);
  Add(registry, "regexp_instr", Instr);
}

}  // namespace colonnade::pg
