#include "functions/text/arrays.h"

#include "functions/arrays/arguments.h"
#include "functions/groups.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

std::string ArrayToString(const List<Text> &elements, Text separator, std::optional<Text> null_text) {
  std::string text;
  bool first = true;
  for (const auto &element : elements) {
    if (!element && !null_text) continue;
    text.append(first ? "" : separator).append(element ? *element : *null_text);
    CheckSize(text.size());
    first = false;
  }
  return text;
}

// string_agg, from pairs of a value and the separator that goes before it.
std::optional<std::string> JoinPairs(const List<List<Text>> &pairs) {
  std::optional<std::string> text;
  for (const auto &pair : pairs) {
    if (!pair || !pair->at(0)) continue;
    (text ? text->append(pair->at(1).value_or("")) : text.emplace()).append(*pair->at(0));
    CheckSize(text->size());
  }
  return text;
}

// The three-valued OR of the tests, or with kDecisive false their AND.
template <bool kDecisive>
std::optional<bool> Quantify(const List<bool> &tests) {
  if (std::count(tests.begin(), tests.end(), kDecisive) > 0) return kDecisive;
  return std::count(tests.begin(), tests.end(), std::nullopt) > 0 ? std::nullopt : std::optional(!kDecisive);
}

}  // namespace

void AppendElement(std::string &text, Text element) {
  bool plain = !element.empty() && element.find_first_of("{},\"\\ \t\n\r\v\f") == Text::npos;
  if (plain && (element.size() != 4 || Lower(element) != "null")) return void(text += element);
  text += '"';
  Pace pace;
  for (char c : element) pace.Step(), text.append(c == '"' || c == '\\', '\\') += c;
  text += '"';
}

void AddArrayFunctions(Registry &registry) {
  AddArrayLiterals(registry);
  AddArrayDimensions(registry);
  AddArrayPicks(registry);
  AddArrayAssignments(registry);
  registry.Add("pg_array_to_string", ArrayToString);
  registry.Add("pg_join_pairs", JoinPairs);
  registry.Add("pg_any", &Quantify<true>);
  registry.Add("pg_all", &Quantify<false>);
}

}  // namespace colonnade::pg
