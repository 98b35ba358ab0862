#pragma once

#include "functions/binding/registry.h"

namespace colonnade::pg {

void AddLookupHash(Registry &registry);

}  // namespace colonnade::pg
