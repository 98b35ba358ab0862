// A function's results, by the text that it was given.
#pragma once

#include <cstring>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace colonnade::pg {

// An entry views its caller's memory until `Keep` copies it.
class KnownResults {
 public:
  struct Entry {
    std::string_view text;
    std::optional<std::string_view> result;
  };

  // Whether so many more texts may be added.
  bool HasRoom(size_t count) const { return entries_.size() + count <= kMostEntries; }
  size_t size() const { return entries_.size(); }
  Entry &operator[](size_t index) { return entries_[index]; }

  // The index of its entry, which is added if there is none.
  size_t Find(std::string_view text) {
    const size_t hash = std::hash<std::string_view>()(text);
    const uint16_t tag = hash >> 48;
    for (size_t probe = 0; probe < kMostProbes; probe++) {
      Slot &slot = slots_[(hash + probe) % kSlots];
      if (slot.count == 0) {
        slot = {tag, uint16_t(entries_.size() + 1)};
        break;
      }
      if (slot.tag == tag && entries_[slot.count - 1].text == text) return slot.count - 1;
    }
    entries_.push_back({text, std::nullopt});
    return entries_.size() - 1;
  }

  // Copies the entries from `first` on. If they do not fit, it forgets them all.
  void Keep(size_t first) {
    for (size_t index = first; index < entries_.size(); index++) {
      auto &[text, result] = entries_[index];
      if (!Copy(text) || (result && !Copy(*result))) return Clear();
    }
  }

  void Clear() {
    std::fill(slots_.begin(), slots_.end(), Slot{});
    entries_.clear();
    used_ = 0;
  }

 private:
  // Texts chosen to collide are computed again, and cost no more than that.
  static constexpr size_t kMostProbes = 16;
  static constexpr size_t kMostEntries = 1 << 14, kSlots = 2 * kMostEntries, kMostBytes = 1 << 20;

  struct Slot {
    uint16_t tag, count;  // of the entries up to its own, or 0 if it is free
  };

  bool Copy(std::string_view &bytes) {
    if (bytes.size() > kMostBytes - used_) return false;
    bytes = {static_cast<char *>(std::memcpy(bytes_.get() + used_, bytes.data(), bytes.size())), bytes.size()};
    used_ += bytes.size();
    return true;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(kSlots);
  std::vector<Entry> entries_;
  std::unique_ptr<char[]> bytes_{new char[kMostBytes]};
  size_t used_ = 0;
};

}  // namespace colonnade::pg
