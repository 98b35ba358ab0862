// A field of a row's text, or a bound of a range's: the two are quoted alike.
#pragma once

#include <optional>
#include <string>

#include "functions/text/characters.h"

namespace colonnade::pg {

// Reads up to one of `ends`, and gives nothing if the part is left out. `malformed` throws.
inline std::optional<std::string> TakeQuotedPart(Cursor &cursor, Text ends, void (*malformed)(const Cursor &)) {
  const size_t start = cursor.at;
  std::string text;
  for (bool quoted = false; quoted || !Contains(ends, cursor.Peek());) {
    if (cursor.Take('"') && !(quoted && cursor.Peek() == '"')) {
      quoted = !quoted;
      continue;
    }
    cursor.Take('\\');
    if (cursor.Done()) malformed(cursor);
    text += cursor.text[cursor.at++];
  }
  return cursor.at > start ? std::optional(text) : std::nullopt;
}

}  // namespace colonnade::pg
