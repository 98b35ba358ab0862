#pragma once

#include "functions/binding/registry.h"

namespace colonnade::pg::jsonb {

void AddReadingFunctions(Registry &registry);
void AddBuildingFunctions(Registry &registry);
void AddPathChanges(Registry &registry);
void AddAssignment(Registry &registry);

}  // namespace colonnade::pg::jsonb
