// PostgreSQL's input and output of dates and times, in the ISO style with months before days.
#pragma once

#include "functions/time/zone.h"

namespace colonnade::pg {

Date ReadDate(Text text);
Time ReadTime(Text text);
Timestamp ReadTimestamp(Text text);
Instant ReadInstant(Text text, const Zone &zone);
Interval ReadInterval(Text text);

std::string DateText(Date date);
std::string TimeText(Time time);
std::string TimestampText(Timestamp timestamp);
std::string InstantText(Instant instant, const Zone &zone);
std::string IntervalText(Interval interval);

void AppendPadded(std::string &text, uint64_t value, int width = 2);

}  // namespace colonnade::pg
