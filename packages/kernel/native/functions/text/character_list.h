// The characters of a text, where each is found in constant time, however many there are.
#pragma once

#include <unordered_map>

#include "functions/text/characters.h"

namespace colonnade::pg {

// Where each character first occurs, counted in characters.
class CharacterPlaces : ParsedFromText {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  explicit CharacterPlaces(Text text) {
    std::fill(std::begin(ascii_), std::end(ascii_), kAbsent);
    Pace pace;
    for (size_t at = 0, place = 0; at < text.size(); place++, pace.Step()) {
      const char32_t code = NextCodePoint(text, at);
      if (code >= 128) wide_.try_emplace(code, place);
      else if (ascii_[code] == kAbsent) ascii_[code] = place;
    }
  }

  uint32_t Of(Text character) const {
    size_t at = 0;
    const char32_t code = NextCodePoint(character, at);
    if (code < 128) return ascii_[code];
    auto found = wide_.find(code);
    return found == wide_.end() ? kAbsent : found->second;
  }
  bool Has(Text character) const { return Of(character) != kAbsent; }

 private:
  uint32_t ascii_[128];
  std::unordered_map<char32_t, uint32_t> wide_;
};

// The character at each place.
class CharacterList : ParsedFromText {
 public:
  explicit CharacterList(Text text) : text_(text) {
    Pace pace;
    for (size_t at = 0; at < text.size(); at = Advance(text, at), pace.Step()) offsets_.push_back(at);
  }

  // Empty past the end.
  Text At(uint32_t place) const { return place < offsets_.size() ? CharacterAt(text_, offsets_[place]) : ""; }

 private:
  Text text_;
  std::vector<uint32_t> offsets_;
};

}  // namespace colonnade::pg
