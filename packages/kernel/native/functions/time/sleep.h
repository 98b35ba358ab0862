#pragma once

#include "functions/values.h"

namespace colonnade::pg {

// Holds this thread, until the time is up or the statement is cancelled.
void Sleep(double seconds);

}  // namespace colonnade::pg
