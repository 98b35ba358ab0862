#pragma once

#include "functions/binding/registry.h"

namespace colonnade::pg {

uint64_t LookupHash(Text text, uint64_t seed);

void AddLookupHash(Registry &registry);

}  // namespace colonnade::pg
