// approx_count_distinct: a HyperLogLog of 4,096 registers, whose standard error is 1.6%.
#include <cmath>

#include "functions/binding/aggregate.h"
#include "functions/groups.h"

namespace colonnade::pg {
namespace {

constexpr int kIndexBits = 12;
constexpr int kRegisters = 1 << kIndexBits;
constexpr int kMaxRank = 64 - kIndexBits + 1;

struct Sketch {
  uint8_t ranks[kRegisters] = {};

  void Take(uint64_t hash) {
    uint8_t &rank = ranks[hash % kRegisters];
    rank = std::max<int>(rank, __builtin_clzll(hash | (kRegisters - 1)) + 1);
  }
  void Merge(const Sketch &other) {
    for (int at = 0; at < kRegisters; at++) ranks[at] = std::max(ranks[at], other.ranks[at]);
  }
  void TakeState(Bytes state) { Merge(Unpack<Sketch>(state)); }
  Blob State() const { return Pack(*this); }
};

// Ertl's correction for empty registers, which makes one formula serve small counts and large.
double EmptyCorrection(double share) {
  double sum = share;
  for (double weight = 1, before = -1; sum != before; weight *= 2) {
    before = sum;
    share *= share;
    sum += share * weight;
  }
  return sum;
}

int64_t Count(Bytes state) {
  int registers[kMaxRank + 1] = {};
  for (uint8_t rank : Unpack<Sketch>(state).ranks) registers[std::min<int>(rank, kMaxRank)]++;
  if (registers[0] == kRegisters) return 0;
  double sum = kRegisters * EmptyCorrection(1.0 * registers[0] / kRegisters);
  for (int rank = 1; rank <= kMaxRank; rank++) sum += std::ldexp(registers[rank], -rank);
  return std::llround(1.0 * kRegisters * kRegisters / (2 * M_LN2 * sum));
}

}  // namespace

void AddSketch(Registry &registry) {
  Aggregate<&Sketch::Take, &Sketch::State>::Register(registry, "pg_sketch");
  Aggregate<&Sketch::TakeState, &Sketch::State>::Register(registry, "pg_merge_sketch");
  registry.Add("pg_sketch_count", Count);
}

}  // namespace colonnade::pg
