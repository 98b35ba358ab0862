// Text such as a=1|b=2, as a JSON object of strings.
#include "functions/groups.h"
#include "functions/json/scanner.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

// Takes a value in double quotes from the front of `rest`, with the separator after it, if it is one.
std::optional<std::string> TakeQuoted(Text &rest, Text separator) {
  if (rest.empty() || rest[0] != '"') return std::nullopt;
  std::string value;
  size_t at = 1;
  Pace pace;
  for (; at < rest.size() && rest[at] != '"'; at++, pace.Step()) {
    if (rest[at] == '\\' && at + 1 < rest.size() && Contains("\"\\", rest[at + 1])) at++;
    value += rest[at];
  }
  if (at++ == rest.size()) return std::nullopt;
  const auto separates = [&] { return rest.substr(at, separator.size()) == separator; };
  while (at < rest.size() && !separates() && rest[at] == ' ') at++, pace.Step();
  if (at < rest.size() && !separates()) return std::nullopt;
  rest.remove_prefix(std::min(at + separator.size(), rest.size()));
  return value;
}

// A log line has words before its first pair, up to a colon and a space.
Text WithoutPreamble(Text key) {
  const size_t colon = key.rfind(": ");
  return colon == key.npos ? key : key.substr(colon + 2);
}

std::string PairsToJson(Text rest, Text separator, Text equals) {
  if (separator.empty() || equals.empty()) Fail("22023", "the separators of pairs_to_json must not be empty");
  std::string members;
  while (!rest.empty()) {
    CheckCancelled();
    const Text pair = rest.substr(0, Find(rest, separator));
    const size_t middle = Find(pair, equals);
    Text unread = middle == pair.npos ? Text() : rest.substr(middle + equals.size());
    const auto quoted = TakeQuoted(unread, separator);
    rest = quoted ? unread : rest.substr(std::min(pair.size() + separator.size(), rest.size()));
    if (middle == pair.npos) continue;
    const Text key = TrimSpaces(members.empty() ? WithoutPreamble(pair.substr(0, middle)) : pair.substr(0, middle));
    if (key.empty()) continue;
    members.append(members.empty() ? "" : ",").append(QuoteJson(key)).append(":");
    members.append(QuoteJson(quoted ? *quoted : TrimSpaces(pair.substr(middle + equals.size()))));
  }
  return "{" + members + "}";
}

}  // namespace

void AddPairFunctions(Registry &registry) { registry.Add("pg_pairs_to_json", PairsToJson); }

}  // namespace colonnade::pg
