// The texts of time/text.h, written in place for callers that make millions.
#pragma once

#include "functions/time/zone.h"

namespace colonnade::pg {

inline constexpr size_t kMaxMomentText = 64;

// Each gives the end of what it wrote.
char *WritePadded(char *out, uint64_t value, int width = 2);
char *Write(char *out, Date date);
char *Write(char *out, Time time);
char *Write(char *out, Timestamp timestamp);
char *Write(char *out, Instant instant, const Zone &zone);

}  // namespace colonnade::pg
