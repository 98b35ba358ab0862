#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace colonnade::pg {

// `table` has a line for each key, in order: the key, a tab and the value. Both write \n, \t and \\ as those escapes.
inline std::optional<std::string> LookUp(std::string_view key, std::string_view table) {
  std::string wanted;
  for (char c : key) {
    if (c == '\n' || c == '\t' || c == '\\') wanted += '\\';
    wanted += c == '\n' ? 'n' : c == '\t' ? 't' : c;
  }
  while (!table.empty()) {
    size_t middle = table.size() / 2;
    size_t start = middle == 0 ? 0 : table.rfind('\n', middle - 1) + 1;
    size_t tab = table.find('\t', start), end = table.find('\n', start);
    if (end == std::string_view::npos || tab > end) break;
    int order = table.substr(start, tab - start).compare(wanted);
    if (order != 0) {
      table = order > 0 ? table.substr(0, start) : table.substr(end + 1);
      continue;
    }
    std::string value;
    for (size_t at = tab + 1; at < end; at++) {
      char c = table[at];
      if (c == '\\') c = table[++at] == 'n' ? '\n' : table[at] == 't' ? '\t' : '\\';
      value += c;
    }
    return value;
  }
  return std::nullopt;
}

}  // namespace colonnade::pg
