// The hash of `hashtext` and of hash partitions. It is Bob Jenkins's lookup3 (public domain), started and ended so that
// it gives what PostgreSQL does on a little-endian machine.
#include "functions/text/lookup_hash.h"

#include <array>
#include <cstring>

namespace colonnade::pg {
namespace {

using State = std::array<uint32_t, 3>;

uint32_t Rotated(uint32_t word, int bits) { return word << bits | word >> (32 - bits); }

void Mix(State &state) {
  int at = 0;
  for (int bits : {4, 6, 8, 16, 19, 4}) {
    uint32_t &word = state[at % 3], &next = state[(at + 1) % 3], &last = state[(at + 2) % 3];
    word = (word - last) ^ Rotated(last, bits);
    last += next;
    at++;
  }
}

void Finish(State &state) {
  int at = 2;
  for (int bits : {14, 11, 25, 16, 4, 14, 24}) {
    uint32_t &word = state[at % 3], last = state[(at + 2) % 3];
    word = (word ^ last) - Rotated(last, bits);
    at++;
  }
}

State WordsOf(Text bytes) {
  State words{};
  if (!bytes.empty()) std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

void Add(State &state, const State &words) {
  for (size_t at = 0; at < state.size(); at++) state[at] += words[at];
}

}  // namespace

uint64_t LookupHash(Text text, uint64_t seed) {
  State state;
  state.fill(0x9e3779b9 + 3923095 + static_cast<uint32_t>(text.size()));
  if (seed != 0) {
    Add(state, {static_cast<uint32_t>(seed >> 32), static_cast<uint32_t>(seed), 0});
    Mix(state);
  }
  for (; text.size() >= sizeof state; text.remove_prefix(sizeof state)) {
    Add(state, WordsOf(text.substr(0, sizeof state)));
    Mix(state);
  }
  State rest = WordsOf(text);
  rest[2] <<= 8;
  Add(state, rest);
  Finish(state);
  return uint64_t{state[1]} << 32 | state[2];
}

void AddLookupHash(Registry &registry) {
  registry.Add("pg_hashtext", [](Text text) { return static_cast<int32_t>(LookupHash(text, 0)); });
  registry.Add("pg_hashtextextended", [](Text text, int64_t seed) { return static_cast<int64_t>(LookupHash(text, seed)); });
}

}  // namespace colonnade::pg
