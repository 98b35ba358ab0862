#include <utility>

#include "functions/groups.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

// On a mismatch only the last % needs to take more, so the time is at worst the product of the lengths.
template <bool kOfBytes>
bool Like(Text text, Text pattern) {
  const auto advance = [&](size_t at) { return kOfBytes ? at + 1 : Advance(text, at); };
  size_t at = 0, next = 0, retry_at = 0, retry_next = Text::npos;
  for (Pace pace; at < text.size(); pace.Step()) {
    const char wanted = next < pattern.size() ? pattern[next] : 0;
    const bool escaped = wanted == '\\';
    if (escaped && next + 1 == pattern.size()) Fail("22025", "LIKE pattern must not end with escape character");
    if (wanted == '%') retry_next = ++next, retry_at = at;
    else if (wanted == '_') next++, at = advance(at);
    else if (next < pattern.size() && pattern[next + escaped] == text[at]) next += 1 + escaped, at++;
    else if (retry_next == Text::npos) return false;
    else next = retry_next, at = retry_at = advance(retry_at);
  }
  return pattern.find_first_not_of('%', next) == Text::npos;
}

void CheckEscape(Text escape) {
  if (CountCharacters(escape) > 1) Fail("22025", "invalid escape string: it must be empty or one character");
}

// Rewrites a pattern to have the backslash as its escape character.
template <bool kOfBytes>
std::string LikeEscape(Text pattern, Text escape) {
  if (kOfBytes && escape.size() > 1) Fail("22025", "invalid escape string: it must be empty or one byte");
  CheckEscape(escape);
  std::string result;
  bool escaped = false;
  Pace pace;
  for (size_t at = 0; at < pattern.size(); at = kOfBytes ? at + 1 : Advance(pattern, at), pace.Step()) {
    Text character = kOfBytes ? pattern.substr(at, 1) : CharacterAt(pattern, at);
    bool escapes = !escaped && character == escape;
    result += escapes ? "\\" : !escaped && character == "\\" ? "\\\\" : character;
    escaped = escapes;
  }
  return result;
}

// Rewrites a pattern of SIMILAR TO as a regular expression. Two escaped quotes mark the part that substring gives.
std::string SimilarToEscape(Text pattern, Text escape) {
  CheckEscape(escape);
  std::string result = "^(?:";
  bool escaped = false;
  // A closing bracket is a member of its class if it comes first, or just after the caret.
  int quotes = 0, brackets = 0, members = 0;
  Pace pace;
  for (size_t at = 0; at < pattern.size(); at = Advance(pattern, at), pace.Step()) {
    Text c = CharacterAt(pattern, at);
    if (std::exchange(escaped, false)) {
      if (c != "\"" || brackets > 0) result.append("\\").append(c), members = 2;
      else if (++quotes <= 2) result += quotes == 1 ? "){1,1}?(" : "){1,1}(?:";
      else Fail("2200C", "SQL regular expression may not contain more than two escape-double-quote separators");
    } else if (c == escape) {
      escaped = true;
    } else if (brackets > 0) {
      result += c == "\\" ? "\\\\" : c;
      brackets += (c == "[") - (c == "]" && members >= 2);
      members = c == "^" ? members + 1 : 2;
    } else if (c == "[") {
      result += c, brackets = 1, members = 0;
    } else {
      if (Contains("\\.^$", c[0])) result += '\\';
      result += c == "%" ? ".*" : c == "_" ? "." : c == "(" ? "(?:" : c;
    }
  }
  return result + ")$";
}

}  // namespace

void AddLike(Registry &registry) {
  registry.Add("pg_like", &Like<false>);
  registry.Add("pg_bytes_like", [](Bytes bytes, Bytes pattern) { return Like<true>(bytes.data, pattern.data); });
  registry.Add("pg_like_escape", &LikeEscape<false>);
  registry.Add("pg_bytes_like_escape", [](Bytes pattern, Bytes escape) { return Blob{LikeEscape<true>(pattern.data, escape.data)}; });
  registry.Add("pg_similar_to_escape", SimilarToEscape);
}

}  // namespace colonnade::pg
