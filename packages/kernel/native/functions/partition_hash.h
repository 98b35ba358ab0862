#pragma once

#include "functions/binding/registry.h"

namespace colonnade::pg {

void AddPartitionHash(Registry &registry);

}  // namespace colonnade::pg
