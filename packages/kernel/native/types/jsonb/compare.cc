#include "types/jsonb/compare.h"

#include <algorithm>

namespace colonnade::pg::jsonb {
namespace {

void AppendBigEndian(std::string &key, uint32_t number) {
  for (int shift = 24; shift >= 0; shift -= 8) key += char(number >> shift);
}

// No text has a zero byte.
void AppendString(std::string &key, Text text) { key.append(text) += '\0'; }

// A stored number has no zero before its first digit, unless it is less than 1. So a longer whole part is a greater
// one.
void AppendNumber(std::string &key, Text number) {
  const bool negative = number[0] == '-';
  number.remove_prefix(negative);
  const size_t whole = std::min(number.find('.'), number.size());
  if (whole < number.size()) number = number.substr(0, number.find_last_not_of('0') + 1);
  if (number.back() == '.') number.remove_suffix(1);
  key += char(!negative);
  const size_t start = key.size();
  AppendBigEndian(key, whole);
  AppendString(key, number);
  if (negative) std::for_each(key.begin() + start, key.end(), [](char &byte) { byte = ~byte; });
}

void AppendKey(std::string &key, Value value) {
  key += char(value.kind());
  if (value.Is(Kind::kString)) AppendString(key, value.text());
  if (value.Is(Kind::kNumber)) AppendNumber(key, value.text());
  if (value.IsScalar()) return;
  CheckCancelled();
  AppendBigEndian(key, value.size());
  for (size_t at = 0; at < value.size(); at++) {
    if (value.Is(Kind::kObject)) AppendString(key, value.KeyAt(at));
    AppendKey(key, value.At(at));
  }
}

bool Includes(Value whole, Value part, Pace &pace);

bool SomeElementIncludes(Value array, Value part, Pace &pace) {
  for (size_t at = 0; at < array.size(); at++) {
    if (Includes(array.At(at), part, pace)) return true;
  }
  return false;
}

bool Includes(Value whole, Value part, Pace &pace) {
  pace.Step();
  if (whole.kind() != part.kind()) return false;
  if (part.IsScalar()) return CompareScalars(whole, part) == 0;
  for (size_t at = 0; at < part.size(); at++) {
    if (part.Is(Kind::kArray)) {
      if (!SomeElementIncludes(whole, part.At(at), pace)) return false;
    } else if (const auto field = whole.Field(part.KeyAt(at)); !field || !Includes(*field, part.At(at), pace)) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::string SortKey(Value value) {
  std::string key;
  // In PostgreSQL, an empty array at the top level is less than all else.
  if (!value.Is(Kind::kArray) || value.size() > 0) AppendKey(key, value);
  return key;
}

int CompareScalars(Value a, Value b) {
  return a.Is(Kind::kNumber) ? SortKey(a).compare(SortKey(b)) : a.stored().compare(b.stored());
}

bool Contains(Value whole, Value part) {
  Pace pace;
  // Only at the top level does an array contain a scalar.
  return whole.Is(Kind::kArray) && part.IsScalar() ? SomeElementIncludes(whole, part, pace)
                                                   : Includes(whole, part, pace);
}

bool HasKey(Value value, Text key) {
  CheckCancelled();
  const auto is_key = [&](Value item) { return item.Is(Kind::kString) && item.text() == key; };
  if (value.Is(Kind::kObject)) return value.Field(key).has_value();
  for (size_t at = 0; at < value.size(); at++) {
    if (is_key(value.At(at))) return true;
  }
  return is_key(value);
}

}  // namespace colonnade::pg::jsonb
