// Walks JSON as text. PostgreSQL's json gives back each value as it was written, where DuckDB would rewrite it.
#pragma once

#include "functions/values.h"

namespace colonnade::pg {

// The key, in an object, is still a JSON string.
struct JsonMember {
  Text key, value;
};

void CheckJson(Text text);

// The first character of the value, which tells its type.
char JsonKind(Text json);

// The members of an object, or the elements of an array.
std::vector<JsonMember> JsonMembers(Text json);

// A step of a path as an index of an array. It may have leading spaces and either sign.
std::optional<int32_t> JsonIndex(Text step);

std::string UnquoteJson(Text string);
std::string QuoteJson(Text text);

}  // namespace colonnade::pg
