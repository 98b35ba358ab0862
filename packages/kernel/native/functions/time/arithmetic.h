#pragma once

#include "functions/values.h"

namespace colonnade::pg {

Interval AddIntervals(Interval a, Interval b);
Interval Negate(Interval interval);
Interval MultiplyInterval(Interval interval, double factor);

}  // namespace colonnade::pg
