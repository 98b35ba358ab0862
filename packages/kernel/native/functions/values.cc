#include "functions/values.h"

#include <stdexcept>

#include "functions/size_limit.h"

namespace colonnade::pg {

std::string Concat(std::initializer_list<Text> parts) {
  std::string text;
  for (Text part : parts) text += part;
  return text;
}

void Fail(const char *sqlstate, Text message) { throw std::runtime_error(Concat({"[", sqlstate, "] ", message})); }

void FailOn(const char *sqlstate, Text problem, Text input) { Fail(sqlstate, Concat({problem, ": \"", input, "\""})); }

void FailSyntax(Text type, Text input, const char *sqlstate) {
  FailOn(sqlstate, Concat({"invalid input syntax for type ", type}), input);
}

void FailDivision() { Fail("22012", "division by zero"); }

void CheckSize(uint64_t bytes) {
  CheckCancelled();
  if (bytes >= SizeLimit::current) Fail("54000", "requested length too large");
}

}  // namespace colonnade::pg
