#pragma once

#include <charconv>

#include "functions/text/characters.h"

namespace colonnade::pg {

template <class Integer>
Integer ReadInteger(Text text, Text type) {
  Text number = TrimSpaces(text);
  if (number.size() > 1 && number[0] == '+' && number[1] != '-') number.remove_prefix(1);
  Integer value = 0;
  auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
  if (error == std::errc::invalid_argument || end != number.data() + number.size()) FailSyntax(type, text);
  if (error != std::errc()) Fail("22003", Concat({"value \"", text, "\" is out of range for type ", type}));
  return value;
}

}  // namespace colonnade::pg
