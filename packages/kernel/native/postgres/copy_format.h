#pragma once

#include <string>
#include <vector>

namespace kernel {

// How COPY writes or reads rows. The lists have an entry for each column.
struct CopyFormat {
  bool csv;
  char delimiter;
  char quote;
  char escape;
  std::string null;
  std::vector<bool> force_quote;
  std::vector<bool> force_not_null;
  std::vector<bool> force_null;
};

// COPY's text format writes these control characters as a backslash and the letter in the same place.
inline constexpr std::string_view kControls = "\b\f\n\r\t\v";
inline constexpr std::string_view kControlLetters = "bfnrtv";
inline constexpr std::string_view kEndMarker = "\\.";

}  // namespace kernel
