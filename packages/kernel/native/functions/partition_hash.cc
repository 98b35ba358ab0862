// PARTITION BY HASH. A dump loads rows straight into their partitions, so this must agree with PostgreSQL.
#include "functions/partition_hash.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "functions/text/lookup_hash.h"
#include "postgres/epoch.h"
#include "types/ordered_bytes.h"

namespace colonnade::pg {
namespace {

constexpr uint64_t kSeed = 0x7a5b22367996dcfd;

uint64_t Hash(Text bytes) { return LookupHash(bytes, kSeed); }

// The high half is folded in so that integers of every width hash alike.
uint64_t Hash(int64_t value) {
  const uint32_t high = uint64_t(value) >> 32, word = uint32_t(value) ^ (value < 0 ? ~high : high);
  return Hash(Text(reinterpret_cast<const char *>(&word), sizeof word));
}

uint64_t Hash(bool value) { return Hash(int64_t{value}); }
uint64_t Hash(Bytes value) { return Hash(value.data); }
uint64_t Hash(Uuid value) { return Hash(Text(ToBigEndian(value.bits ^ int128(uint128{1} << 127), 16))); }
uint64_t Hash(Date value) { return Hash(int64_t{kernel::ToPostgresEpoch(value.days)}); }
uint64_t Hash(Time value) { return Hash(value.micros); }
uint64_t Hash(Timestamp value) { return Hash(kernel::ToPostgresEpoch(value.micros)); }
uint64_t Hash(Instant value) { return Hash(kernel::ToPostgresEpoch(value.micros)); }

// Takes one more column of a key into its hash. A NULL leaves that as it is.
template <class... Values>
void AddHashesOf(Registry &registry) {
  (registry.Add("pg_hash_key",
                [](int64_t known, std::optional<Values> value) {
                  const uint64_t hash = known;
                  return value ? int64_t(hash ^ (Hash(*value) + 0x49a0f4dd15e5a8e3 + (hash << 54) + (hash >> 7))) : known;
                }),
   ...);
}

// Written as the modulus and the remainder of each partition in turn, with a space after each number.
class HashPartitions : public ParsedFromText {
 public:
  explicit HashPartitions(Text text) {
    const auto take = [&text] {
      uint64_t number = 0;
      const size_t digits = std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data();
      text.remove_prefix(std::min(digits + 1, text.size()));
      return number;
    };
    for (int32_t position = 0; !text.empty(); position++) {
      const uint64_t modulus = take(), remainder = take();
      if (modulus == 0) Fail("22023", "a hash partition's modulus must not be zero");
      positions_[modulus][remainder] = position;
    }
  }

  // -1 if none takes it.
  int32_t Find(uint64_t hash) const {
    for (const auto &[modulus, positions] : positions_) {
      if (auto found = positions.find(hash % modulus); found != positions.end()) return found->second;
    }
    return -1;
  }

 private:
  std::map<uint64_t, std::unordered_map<uint64_t, int32_t>> positions_;
};

}  // namespace

void AddPartitionHash(Registry &registry) {
  AddHashesOf<bool, int64_t, Text, Bytes, Uuid, Date, Time, Timestamp, Instant>(registry);
  registry.Add("pg_hash_partition", [](int64_t hash, const HashPartitions &all) { return all.Find(hash); });
}

}  // namespace colonnade::pg
