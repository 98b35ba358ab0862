// What `->` and `->>` give, for those who keep or read a path as a column.
#pragma once

#include "types/jsonb/text.h"

namespace colonnade::pg::jsonb {

inline std::optional<Value> AtKeys(Value document, const std::vector<std::string> &keys) {
  std::optional<Value> found = document;
  for (auto key = keys.begin(); found && key != keys.end(); key++) found = found->Field(*key);
  return found;
}

// The text may be kept in `spare`.
inline std::optional<Text> TextOf(std::optional<Value> value, std::string &spare) {
  if (!value || value->Is(Kind::kNull)) return std::nullopt;
  return value->Is(Kind::kString) || value->Is(Kind::kNumber) ? value->text() : Text(spare = Write(*value));
}

}  // namespace colonnade::pg::jsonb
