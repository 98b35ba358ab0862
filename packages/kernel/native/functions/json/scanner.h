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

std::string UnquoteJson(Text string);
std::string QuoteJson(Text text);

}  // namespace colonnade::pg
