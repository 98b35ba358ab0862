#pragma once

#include "functions/values.h"

namespace colonnade::pg {

// The microseconds by which intervals are compared.
int128 SpanOf(Interval interval);
Interval AddIntervals(Interval a, Interval b);
Interval Negate(Interval interval);
Interval MultiplyInterval(Interval interval, double factor);

}  // namespace colonnade::pg
