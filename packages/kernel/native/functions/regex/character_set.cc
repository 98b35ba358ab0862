#include <algorithm>

#include "functions/regex/syntax.h"

namespace colonnade::pg {

void CharacterSet::Add(char32_t low, char32_t high) {
  for (; low <= high && low < 128; low++) ascii_[low / 64] |= uint64_t{1} << (low % 64);
  if (low <= high) wide_.emplace_back(low, high);
}

void CharacterSet::AddWide(CharacterClass kind, bool members) {
  const std::pair entry(kind, members);
  if (std::find(classes_.begin(), classes_.end(), entry) == classes_.end()) classes_.push_back(entry);
}

void CharacterSet::Add(const CharacterSet &other) {
  for (int half : {0, 1}) ascii_[half] |= other.ascii_[half];
  if (other.complemented_) return Add(128, 0x10FFFF);
  wide_.insert(wide_.end(), other.wide_.begin(), other.wide_.end());
  for (auto [kind, members] : other.classes_) AddWide(kind, members);
}

CharacterSet CharacterSet::Complement() const {
  CharacterSet result = *this;
  for (int half : {0, 1}) result.ascii_[half] = ~ascii_[half];
  result.complemented_ = !complemented_;
  return result;
}

bool CharacterSet::HasWide(char32_t c) const {
  auto in_range = [c](auto range) { return c >= range.first && c <= range.second; };
  auto in_class = [c](auto entry) { return IsOfClass(c, entry.first) == entry.second; };
  return complemented_ !=
         (std::any_of(wide_.begin(), wide_.end(), in_range) || std::any_of(classes_.begin(), classes_.end(), in_class));
}

}  // namespace colonnade::pg
