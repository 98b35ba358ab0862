// Each source file that defines SQL functions has one of these.
#pragma once

#include "functions/binding/registry.h"

namespace colonnade::pg {

// Calls all of those below.
void AddFunctions(Registry &registry);

// These are for constants only, and DuckDB does not get them.
void AddPlanningFunctions(Registry &registry);
void AddZoneNames(Registry &registry);

void AddNumberCasts(Registry &registry);
void AddNumericArithmetic(Registry &registry);
void AddNumericMathematics(Registry &registry);
void AddFloatMathematics(Registry &registry);
void AddIntegerFunctions(Registry &registry);

void AddTimeCasts(Registry &registry);
void AddTimeArithmetic(Registry &registry);
void AddTimeConstructors(Registry &registry);
void AddExtraction(Registry &registry);
void AddTruncation(Registry &registry);

void AddStringFunctions(Registry &registry);
void AddQuoting(Registry &registry);
void AddLike(Registry &registry);
void AddByteFunctions(Registry &registry);
void AddArrayFunctions(Registry &registry);
void AddRegexFunctions(Registry &registry);
void AddJsonFunctions(Registry &registry);
void AddPairFunctions(Registry &registry);

void AddNumberFormats(Registry &registry);
void AddTimeWriters(Registry &registry);
void AddTimeReaders(Registry &registry);

void AddSums(Registry &registry);
void AddMoments(Registry &registry);
void AddSketch(Registry &registry);
void AddPercentiles(Registry &registry);

}  // namespace colonnade::pg
