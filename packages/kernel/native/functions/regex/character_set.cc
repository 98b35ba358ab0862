#include <algorithm>

#include "functions/regex/syntax.h"

namespace colonnade::pg {

void CharacterSet::Add(char32_t low, char32_t high) {
  for (; low <= high && low < 128; low++) ascii_[low / 64] |= uint64_t{1} << (low % 64);
  if (low <= high) wide_.emplace_back(low, high);
}

void CharacterSet::Add(const CharacterSet &other) {
  for (int half : {0, 1}) ascii_[half] |= other.ascii_[half];
  wide_.insert(wide_.end(), other.wide_.begin(), other.wide_.end());
}

void CharacterSet::AddOtherCase() {
  for (char32_t upper = 'A'; upper <= 'Z'; upper++) {
    if (Has(upper) || Has(upper + 32)) Add(upper, upper), Add(upper + 32, upper + 32);
  }
}

CharacterSet CharacterSet::Complement() const {
  CharacterSet result;
  for (int half : {0, 1}) result.ascii_[half] = ~ascii_[half];
  auto sorted = wide_;
  std::sort(sorted.begin(), sorted.end());
  char32_t next = 128;
  for (auto [low, high] : sorted) {
    result.Add(next, low - 1);
    next = std::max<char32_t>(next, high + 1);
  }
  result.Add(next, 0x10FFFF);
  return result;
}

bool CharacterSet::HasWide(char32_t c) const {
  return std::any_of(wide_.begin(), wide_.end(), [c](auto range) { return c >= range.first && c <= range.second; });
}

}  // namespace colonnade::pg
