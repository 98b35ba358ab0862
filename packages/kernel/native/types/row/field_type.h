// A row, or what one of its fields holds. It is made from a specification, which catalog/src/types/row/shape.ts writes.
#pragma once

#include <memory>

#include "functions/time/zone.h"
#include "types/row/parts.h"

namespace colonnade::pg::row {

struct FieldType {
  virtual ~FieldType() = default;
  // These five are as a `Codec`'s.
  virtual std::string Read(Text text, const Zone &zone) const = 0;
  virtual std::string Write(Text stored, const Zone &) const { return std::string(stored); }
  virtual std::string Receive(Text binary) const = 0;
  virtual std::string Send(Text stored) const = 0;
  virtual std::string Key(Text stored) const = 0;
  // From JSON other than null. Only a row takes anything from `old`: the fields that the JSON lacks.
  virtual std::string Populate(Text json, Part old, const Zone &zone) const;

  bool holds_json = false;
};

// An item of a specification.
struct Member {
  uint32_t oid;
  std::string name;
  std::unique_ptr<FieldType> type;
};

std::unique_ptr<FieldType> FieldTypeOf(Text specification);

std::unique_ptr<FieldType> RowOf(std::vector<Member> fields);
std::unique_ptr<FieldType> ArrayOf(Member element);
std::unique_ptr<FieldType> CodecType(Text specification);
// These two give null if the name is none of theirs. A modifier that is not given is -1.
std::unique_ptr<FieldType> NumberType(Text name, int precision, int scale);
std::unique_ptr<FieldType> TimeType(Text name, int precision);
std::unique_ptr<FieldType> StringType(Text name, int length);

// Fails unless a binary value has this many bytes.
inline int128 ReceiveInteger(Text binary, size_t width) {
  if (binary.size() != width) FailBinary("record");
  return FromBigEndian(binary);
}

// As in PostgreSQL, only built-in types are sure to have the same OID on both sides.
inline void CheckSentType(uint32_t sent, uint32_t own) {
  constexpr uint32_t kFirstUnfixed = 10'000;
  if (sent != own && sent < kFirstUnfixed && own < kFirstUnfixed)
    Fail("42804", "binary data has type " + std::to_string(sent) + " instead of expected " + std::to_string(own));
}

inline const Zone kUtc(0);

}  // namespace colonnade::pg::row
