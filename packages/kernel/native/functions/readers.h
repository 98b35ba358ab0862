// The parts of the casts from text that a row needs for its fields.
#pragma once

#include "functions/values.h"

namespace colonnade::pg {

bool ReadBoolean(Text text);
Blob ReadBytea(Text text);
std::string EncodeHex(Text data);
Uuid ReadUuid(Text text);
Text FitLength(Text text, int32_t length, Text type);
int64_t RoundSeconds(int64_t micros, int32_t precision);
// Of a timestamp, with or without a zone.
int64_t RoundMicros(int64_t micros, int32_t precision);

}  // namespace colonnade::pg
