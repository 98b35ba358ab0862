// Time zones, from the system's database as in PostgreSQL. DuckDB's are out of reach of a native function.
#pragma once

#include "functions/values.h"

namespace colonnade::pg {

struct ZoneRules;

struct ZoneOffset {
  // Seconds east of Greenwich.
  int32_t seconds = 0;
  std::string abbreviation;
};

class Zone : ParsedFromText {
 public:
  // Takes the name of a region, an abbreviation, or a POSIX offset such as UTC+3.
  explicit Zone(Text name);
  explicit Zone(int32_t seconds_east) : fixed_{seconds_east, ""} {}
  static bool IsAbbreviation(Text lower_case);

  const ZoneOffset &At(Instant instant) const;
  Timestamp ToLocal(Instant instant) const;
  // A local time that was skipped takes the offset before the change, and one that came twice the offset after.
  Instant ToInstant(Timestamp local) const;

 private:
  const ZoneOffset &AtSecond(int64_t second) const;

  ZoneOffset fixed_;
  const ZoneRules *rules_ = nullptr;
};

}  // namespace colonnade::pg
