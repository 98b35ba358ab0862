// PARTITION BY HASH. A dump loads rows straight into their partitions, so this must agree with a little-endian PostgreSQL,
// which uses a form of Bob Jenkins's lookup3.
#include "functions/partition_hash.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <unordered_map>

#include "types/ordered_bytes.h"

namespace colonnade::pg {
namespace {

constexpr uint64_t kSeed = 0x7a5b22367996dcfd;
constexpr size_t kBlock = 12;
constexpr int32_t kDaysTo2000 = 10957;
constexpr int64_t kMicrosTo2000 = int64_t{kDaysTo2000} * 86'400'000'000;

uint32_t Rotated(uint32_t word, int bits) { return word << bits | word >> (32 - bits); }

class Lookup3 {
 public:
  explicit Lookup3(size_t length) {
    std::fill_n(words_, 3, 0x9e3779b9 + uint32_t(length) + 3923095);
    words_[0] += uint32_t(kSeed >> 32);
    words_[1] += uint32_t(kSeed);
    Mix();
  }

  void Add(size_t position, uint8_t byte) { words_[position / 4] += uint32_t{byte} << 8 * (position % 4); }

  void Mix() {
    int step = 0;
    for (int bits : {4, 6, 8, 16, 19, 4}) {
      uint32_t &own = words_[step % 3], &next = words_[(step + 1) % 3], &last = words_[(step + 2) % 3];
      own = (own - last) ^ Rotated(last, bits);
      last += next;
      step++;
    }
  }

  uint64_t Finish() {
    int step = 2;
    for (int bits : {14, 11, 25, 16, 4, 14, 24}) {
      uint32_t &own = words_[step % 3], last = words_[(step + 2) % 3];
      own = (own ^ last) - Rotated(last, bits);
      step++;
    }
    return uint64_t{words_[1]} << 32 | words_[2];
  }

 private:
  uint32_t words_[3];
};

uint64_t Hash(Text bytes) {
  Lookup3 state(bytes.size());
  for (; bytes.size() >= kBlock; bytes.remove_prefix(kBlock)) {
    for (size_t at = 0; at < kBlock; at++) state.Add(at, bytes[at]);
    state.Mix();
  }
  // The last block leaves the lowest byte of its third word free.
  for (size_t at = 0; at < bytes.size(); at++) state.Add(at < 8 ? at : at + 1, bytes[at]);
  return state.Finish();
}

// The high half is folded in so that integers of every width hash alike.
uint64_t Hash(int64_t value) {
  const uint32_t high = uint64_t(value) >> 32, word = uint32_t(value) ^ (value < 0 ? ~high : high);
  Lookup3 state(sizeof word);
  for (size_t at = 0; at < sizeof word; at++) state.Add(at, word >> 8 * at);
  return state.Finish();
}

// PostgreSQL counts from 2000, and its infinities are the ends of the integer's range.
template <class Integer>
int64_t Since2000(Integer value, Integer origin) {
  using Limits = std::numeric_limits<Integer>;
  return value == Limits::max() ? value : value == -Limits::max() ? Limits::min() : value - origin;
}

uint64_t Hash(bool value) { return Hash(int64_t{value}); }
uint64_t Hash(Bytes value) { return Hash(value.data); }
uint64_t Hash(Uuid value) { return Hash(Text(ToBigEndian(value.bits ^ int128(uint128{1} << 127), 16))); }
uint64_t Hash(Date value) { return Hash(Since2000(value.days, kDaysTo2000)); }
uint64_t Hash(Time value) { return Hash(value.micros); }
uint64_t Hash(Timestamp value) { return Hash(Since2000(value.micros, kMicrosTo2000)); }
uint64_t Hash(Instant value) { return Hash(Since2000(value.micros, kMicrosTo2000)); }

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
