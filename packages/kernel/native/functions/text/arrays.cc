#include "functions/text/arrays.h"

#include "functions/groups.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

[[noreturn]] void Malformed(Text text) { FailOn("22P02", "malformed array literal", text); }

std::optional<std::string> ReadElement(Cursor &cursor, Text literal) {
  const bool quoted = cursor.Take('"');
  std::string element;
  size_t kept = 0;
  bool escaped = false;
  while (quoted ? !cursor.Take('"') : !cursor.Done() && cursor.Peek() != ',') {
    const bool backslash = cursor.Take('\\');
    const char c = cursor.Peek();
    if (cursor.Done() || (!quoted && !backslash && Contains("{}\"", c))) Malformed(literal);
    element += c;
    cursor.at++;
    escaped |= backslash;
    if (quoted || backslash || !IsSpace(c)) kept = element.size();
  }
  if (!quoted && kept == 0) Malformed(literal);
  element.resize(kept);
  if (!quoted && !escaped && Lower(element) == "null") return std::nullopt;
  return element;
}

List<std::string> ReadArray(Text text) {
  Text whole = TrimSpaces(text);
  if (StartsWith(whole, "[") && whole.find("={") != Text::npos)
    Fail("0A000", "an array with explicit bounds is not supported");
  if (!StartsWith(whole, "{") || whole.back() != '}') Malformed(text);
  Cursor cursor{TrimSpaces(whole.substr(1, whole.size() - 2))};
  if (cursor.Peek() == '{') Fail("0A000", "an array of more than one dimension is not supported");
  List<std::string> elements;
  while (!cursor.Done()) {
    if (!elements.empty() && !cursor.Take(',')) Malformed(text);
    cursor.TakeWhile(IsSpace);
    elements.push_back(ReadElement(cursor, text));
    cursor.TakeWhile(IsSpace);
  }
  return elements;
}

std::string ArrayText(const List<Text> &elements) {
  std::string text = "{";
  for (const auto &element : elements) {
    CheckSize(text.size());
    if (text.size() > 1) text += ',';
    if (element) AppendElement(text, *element);
    else text += "NULL";
  }
  return text + "}";
}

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

constexpr int32_t kMostFilled = 10'000'000;

int32_t FillLength(const std::optional<List<int32_t>> &lengths) {
  if (!lengths || std::count(lengths->begin(), lengths->end(), std::nullopt))
    Fail("22004", "dimension values cannot be null");
  if (lengths->size() > 1) Fail("0A000", "an array of more than one dimension is not supported");
  const int32_t length = lengths->empty() ? 0 : *lengths->front();
  if (length < 0 || length > kMostFilled) Fail("54000", "array_fill makes from 0 to 10000000 elements");
  return length;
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
  registry.Add("pg_fill_length", FillLength);
  registry.Add("pg_read_array", ReadArray);
  registry.Add("pg_array_text", ArrayText);
  registry.Add("pg_array_to_string", ArrayToString);
  registry.Add("pg_join_pairs", JoinPairs);
  registry.Add("pg_any", &Quantify<true>);
  registry.Add("pg_all", &Quantify<false>);
}

}  // namespace colonnade::pg
