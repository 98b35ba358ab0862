#pragma once

#include "functions/binding/registry.h"

namespace colonnade::pg {

void AddDigests(Registry &registry);

}  // namespace colonnade::pg
