// Reads the TZif files of RFC 8536.
#pragma once

#include "functions/text/characters.h"
#include "functions/time/zone.h"

namespace colonnade::pg {

struct ZoneRules {
  // A yearly change, on a weekday of the nth (or 5, last) week of a month.
  struct Change {
    int month = 0, week = 0, weekday = 0;
    int32_t second = 2 * 3600;
  };

  // As the database spells it.
  std::string name;
  std::vector<ZoneOffset> offsets;
  // For each of `offsets`.
  std::vector<bool> is_summer;
  std::vector<int64_t> changes;
  std::vector<uint8_t> offset_after;

  // What holds after the last of `changes`, if the zone has summer time then.
  bool seasonal = false;
  ZoneOffset standard, summer;
  Change summer_start, summer_end;

  const ZoneOffset &At(int64_t second) const;
  bool IsSummerAt(int64_t second) const;
};

// Null if the database has no such region. The rules last as long as the process.
const ZoneRules *FindRegion(const std::string &lower_case_name);

// Reads a POSIX name and its offset, which counts westwards.
std::optional<ZoneOffset> ReadPosixOffset(Cursor &cursor);

}  // namespace colonnade::pg
