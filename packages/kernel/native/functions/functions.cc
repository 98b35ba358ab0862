#include "functions/functions.h"

#include "functions/groups.h"
#include "functions/partition_hash.h"
#include "types/codec.h"

namespace colonnade {

void pg::AddFunctions(Registry &registry) {
  pg::AddNumberCasts(registry);
  pg::AddNumericArithmetic(registry);
  pg::AddNumericMathematics(registry);
  pg::AddFloatMathematics(registry);
  pg::AddIntegerFunctions(registry);
  pg::AddTimeCasts(registry);
  pg::AddTimeArithmetic(registry);
  pg::AddTimeConstructors(registry);
  pg::AddExtraction(registry);
  pg::AddTruncation(registry);
  pg::AddStringFunctions(registry);
  pg::AddQuoting(registry);
  pg::AddLike(registry);
  pg::AddByteFunctions(registry);
  pg::AddArrayFunctions(registry);
  pg::AddRegexFunctions(registry);
  pg::AddJsonFunctions(registry);
  pg::AddPairFunctions(registry);
  pg::AddNumberFormats(registry);
  pg::AddTimeWriters(registry);
  pg::AddTimeReaders(registry);
  pg::AddSums(registry);
  pg::AddMoments(registry);
  pg::AddSketch(registry);
  pg::AddPercentiles(registry);
  pg::AddPartitionHash(registry);
  pg::AddRegisteredTypes(registry);
}

void RegisterFunctions(duckdb_connection connection) {
  pg::Registry registry(connection);
  pg::AddFunctions(registry);
  registry.Commit();
}

}  // namespace colonnade
