#include "functions/groups.h"
#include "functions/readers.h"
#include "functions/text/character_list.h"
#include "functions/text/locale_case.h"
#include "functions/text/look_up.h"
#include "functions/text/unaccent.h"
#include "functions/text/unicode.h"

namespace colonnade::pg {
namespace {

// Positions count from 1, and those before the first still use up the length.
Text Substring(Text text, int64_t start, int64_t length) {
  if (length < 0) Fail("22011", "negative substring length not allowed");
  size_t from = Advance(text, 0, start - 1);
  return text.substr(from, Advance(text, from, length + std::min<int64_t>(start - 1, 0)) - from);
}

Text From(Text text, int64_t start) { return text.substr(Advance(text, 0, start - 1)); }

Text Left(Text text, int32_t count) {
  if (count >= 0 && text.size() <= static_cast<size_t>(count)) return text;
  return text.substr(0, Advance(text, 0, count < 0 ? CountCharacters(text) + count : count));
}

Text LeftBytes(Text text, int32_t count) {
  size_t end = count;
  while (end < text.size() && (text[end] & 0xc0) == 0x80) end--;
  return text.substr(0, end);
}

Text Right(Text text, int32_t count) {
  return From(text, 1 + (count < 0 ? -int64_t{count} : CountCharacters(text) - count));
}

Text TrimStart(Text text, const CharacterPlaces &set) {
  for (Pace pace; !text.empty() && set.Has(CharacterAt(text, 0)); pace.Step()) text.remove_prefix(Advance(text, 0));
  return text;
}

Text TrimEnd(Text text, const CharacterPlaces &set) {
  for (Pace pace; !text.empty(); pace.Step()) {
    size_t last = text.size() - 1;
    while (last > 0 && IsContinuation(text[last])) last--;
    if (!set.Has(text.substr(last))) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string Repeat(Text text, int32_t count) {
  std::string result;
  if (count <= 0 || text.empty()) return result;
  CheckSize(text.size() * count);
  result.reserve(text.size() * count);
  for (Pace pace; count-- > 0; pace.Step()) result += text;
  return result;
}

template <bool kLeft>
std::string Pad(Text text, int32_t length, Text fill) {
  length = std::max(length, 0);
  CheckSize(uint64_t{4} * length);
  int64_t missing = length - CountCharacters(text), unit = CountCharacters(fill);
  if (missing <= 0 || unit == 0) return std::string(Left(text, length));
  std::string padding = Repeat(fill, missing / unit).append(Left(fill, missing % unit));
  return kLeft ? padding.append(text) : padding.insert(0, text);
}

std::string InitcapAscii(Text text) {
  std::string result(text);
  Pace pace;
  for (size_t at = 0; at < text.size(); at++, pace.Step())
    result[at] = at > 0 && IsAlphanumeric(text[at - 1]) ? ToLower(text[at]) : ToUpper(text[at]);
  return result;
}

std::string Initcap(Text text) {
  char bits = 0;
  for (char c : text) bits |= c;
  if (!(bits & 0x80)) return InitcapAscii(text);
  std::string result;
  bool within = false;
  Pace pace;
  for (size_t at = 0; at < text.size(); pace.Step()) {
    const char32_t given = NextCodePoint(text, at), c = within ? LowerCase(given) : UpperCase(given);
    AppendCodePoint(result, c);
    within = IsOfClass(c, CharacterClass::kAlnum);
  }
  return result;
}

std::string Reverse(Text text) {
  if (CountCharacters(text) == static_cast<int64_t>(text.size())) return {text.rbegin(), text.rend()};
  std::string result(text.size(), 0);
  Pace pace;
  for (size_t at = 0; at < text.size(); pace.Step()) {
    Text character = CharacterAt(text, at);
    at += character.size();
    character.copy(&result[text.size() - at], character.size());
  }
  return result;
}

std::string Translate(Text text, const CharacterPlaces &from, const CharacterList &to) {
  std::string result;
  Pace pace;
  for (size_t at = 0; at < text.size(); at = Advance(text, at), pace.Step()) {
    Text character = CharacterAt(text, at);
    const uint32_t place = from.Of(character);
    result += place == CharacterPlaces::kAbsent ? character : to.At(place);
  }
  return result;
}

int32_t Position(Text text, Text part) {
  const size_t found = Find(text, part);
  return found == Text::npos ? 0 : CountCharacters(text.substr(0, found)) + 1;
}

std::string Replace(Text text, Text from, Text to) {
  std::string result;
  for (size_t found; !from.empty() && (found = Find(text, from)) != Text::npos;) {
    CheckSize(result.size() + found + to.size());
    result.append(text.substr(0, found)).append(to);
    text.remove_prefix(found + from.size());
  }
  return result.append(text);
}

std::string Overlay(Text text, Text inserted, int32_t start, int32_t length) {
  if (int64_t{start} + length > INT32_MAX) Fail("22003", "integer out of range");
  return Concat({Substring(text, 1, int64_t{start} - 1), inserted, From(text, int64_t{start} + length)});
}

std::vector<Text> Split(Text text, Text separator) {
  std::vector<Text> parts;
  for (size_t found; !separator.empty() && (found = Find(text, separator)) != Text::npos;) {
    CheckCancelled();
    parts.push_back(text.substr(0, found));
    text.remove_prefix(found + separator.size());
  }
  parts.push_back(text);
  return parts;
}

Text SplitPart(Text text, Text separator, int32_t position) {
  if (position == 0) Fail("22023", "field position must not be zero");
  if (separator.empty()) return position == 1 || position == -1 ? text : "";
  Pace pace;
  int64_t skipped = position < 0 ? position + 1 : position - 1;
  // Separators may overlap, so those at the end too are found from the start.
  for (size_t at = 0, found; position < 0 && (found = Find(text.substr(at), separator)) != Text::npos; pace.Step())
    skipped++, at += found + separator.size();
  for (; skipped >= 0; skipped--, pace.Step()) {
    const size_t found = separator.size() == 1 ? text.find(separator[0]) : Find(text, separator);
    if (skipped == 0) return text.substr(0, found);
    if (found == Text::npos) break;
    text.remove_prefix(found + separator.size());
  }
  return "";
}

List<Text> StringToArray(Text text, std::optional<Text> separator, std::optional<Text> null_text) {
  List<Text> elements;
  auto add = [&](Text part) {
    CheckCancelled();
    elements.push_back(part == null_text ? std::nullopt : std::optional(part));
  };
  if (separator && !text.empty()) {
    for (Text part : Split(text, *separator)) add(part);
  } else {
    for (size_t at = 0; at < text.size(); at = Advance(text, at)) add(CharacterAt(text, at));
  }
  return elements;
}

std::string Chr(int32_t code) {
  if (code < 0) Fail("22023", "character number must be positive");
  if (code == 0) Fail("54000", "null character not permitted");
  if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
    Fail("54000", "requested character not valid for encoding");
  std::string text;
  AppendCodePoint(text, code);
  return text;
}

}  // namespace

Text FitLength(Text text, int32_t length, Text type) {
  Text kept = Left(text, length);
  if (text.find_first_not_of(' ', kept.size()) != Text::npos)
    FailOn("22001", Concat({"value too long for type ", type}), text);
  return kept;
}

void AddStringFunctions(Registry &registry) {
  registry.Add("pg_substr", [](Text text, int32_t start) { return From(text, start); });
  registry.Add("pg_substr", [](Text text, int32_t start, int32_t length) { return Substring(text, start, length); });
  registry.Add("pg_left", Left);
  registry.Add("pg_left_bytes", LeftBytes);
  registry.Add("pg_look_up", LookUp);
  registry.Add("pg_right", Right);
  registry.Add("pg_fit_length", FitLength);
  registry.Add("pg_ltrim", TrimStart);
  registry.Add("pg_rtrim", TrimEnd);
  registry.Add("pg_btrim", [](Text text, const CharacterPlaces &set) { return TrimEnd(TrimStart(text, set), set); });
  registry.Add("pg_lpad", &Pad<true>);
  registry.Add("pg_rpad", &Pad<false>);
  registry.Add("pg_repeat", Repeat);
  registry.Add("pg_lower", [](Text text) { return LowerCase(text); });
  registry.Add("pg_upper", [](Text text) { return UpperCase(text); });
  registry.Add("pg_initcap", Initcap);
  registry.Add("pg_ascii_lower", Lower);
  registry.Add("pg_ascii_upper", Upper);
  registry.Add("pg_ascii_initcap", InitcapAscii);
  registry.Add("pg_locale_lower", LowerCaseIn);
  registry.Add("pg_locale_upper", UpperCaseIn);
  registry.Add("pg_locale_initcap", TitleCaseIn);
  registry.Add("pg_unaccent", Unaccent);
  registry.Add("pg_reverse", Reverse);
  registry.Add("pg_translate", Translate);
  registry.Add("pg_strpos", Position);
  registry.Add("pg_replace", Replace);
  registry.Add("pg_overlay", Overlay);
  registry.Add("pg_split_part", SplitPart);
  registry.Add("pg_string_to_array", StringToArray);
  registry.Add("pg_chr", Chr);
}

}  // namespace colonnade::pg
