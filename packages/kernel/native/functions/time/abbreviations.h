// The abbreviations of time zones, with the meanings that PostgreSQL gives them by default.
#pragma once

#include "functions/values.h"

namespace colonnade::pg {

struct Abbreviation {
  // East of Greenwich, whatever the season.
  int minutes = 0;
  // For one whose offset has changed over the years: the region that says what it meant when.
  Text region;
};

// Null if there is none.
const Abbreviation *FindAbbreviation(Text lower_case);

}  // namespace colonnade::pg
