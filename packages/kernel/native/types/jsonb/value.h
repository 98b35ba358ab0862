// The stored form of jsonb, which docs/formats.md describes. Each part of a document is a stored value itself.
#pragma once

#include <cstring>

#include "functions/values.h"

namespace colonnade::pg::jsonb {

constexpr int kMaxDepth = 500;
constexpr size_t kMaxBytes = 64 * 1024 * 1024;

// In the order in which they sort.
enum class Kind : char { kNull, kString, kNumber, kFalse, kTrue, kArray, kObject };

class Value;
struct Member;

// The order of an object's keys.
inline bool Precedes(Text a, Text b) { return a.size() != b.size() ? a.size() < b.size() : a < b; }

// A view of bytes that something else keeps.
class Value {
 public:
  explicit Value(Text stored) : stored_(stored) {}
  Value(Bytes bytes) : stored_(bytes.data) {}

  Text stored() const { return stored_; }
  Kind kind() const { return Kind(stored_[0] & 15); }
  bool Is(Kind other) const { return kind() == other; }
  bool IsScalar() const { return kind() < Kind::kArray; }
  Text TypeName() const;

  // Of a string, or of a number as PostgreSQL prints it.
  Text text() const { return stored_.substr(1); }

  // A scalar has no parts.
  size_t size() const { return IsScalar() ? 0 : Number(0); }
  // An array's element, or the value of an object's member.
  Value At(size_t index) const { return Value(Part(Is(Kind::kObject) ? size() + index : index)); }
  Text KeyAt(size_t index) const { return Part(index); }

  // Nothing if it is no object, or no array. A negative index counts from the end.
  std::optional<Value> Field(Text key) const;
  std::optional<Value> Element(int64_t index) const;

  std::vector<Value> Values() const;
  std::vector<Member> Members() const;

 private:
  size_t Width() const { return stored_[0] >> 4; }

  size_t Number(size_t index) const {
    const char *at = stored_.data() + 1 + index * Width();
    if (Width() == 1) return static_cast<unsigned char>(*at);
    uint16_t narrow;
    uint32_t wide;
    return Width() == 2 ? (std::memcpy(&narrow, at, 2), narrow) : (std::memcpy(&wide, at, 4), wide);
  }

  Text Part(size_t index) const {
    const size_t parts = size() << Is(Kind::kObject), start = index == 0 ? 0 : Number(index);
    return stored_.substr(1 + (1 + parts) * Width() + start, Number(index + 1) - start);
  }

  Text stored_;
};

struct Member {
  Text key;
  Value value;
};

inline const Value kNull{Text("\0", 1)};

std::string ScalarOf(Kind kind, Text text = "");
std::string ArrayOf(const std::vector<Value> &elements);
// Of members with one key, the last is kept.
std::string ObjectOf(std::vector<Member> members);

// For a value that may be deeper than those that it was made from.
Blob CheckedDepth(std::string stored);
void CheckDepth(int depth);
void CheckBytes(size_t bytes);

// What comes before the parts of an array or an object. Its numbers are as narrow as those parts allow.
class Header {
 public:
  Header(size_t parts, size_t bytes) : parts_(parts), width_(bytes < 256 ? 1 : bytes < 65536 ? 2 : 4) {}

  size_t size() const { return 1 + (1 + parts_) * width_; }

  template <class SizeOfPart>
  void Append(std::string &out, Kind kind, SizeOfPart size_of) const {
    const auto append = [&](uint32_t number) { out.append(reinterpret_cast<const char *>(&number), width_); };
    out += char(width_ << 4 | int(kind));
    append(parts_ >> (kind == Kind::kObject));
    for (size_t at = 0, end = 0; at < parts_; at++) append(end += size_of(at));
  }

 private:
  size_t parts_, width_;
};

}  // namespace colonnade::pg::jsonb
