// The stored form of a row, and of an array within one: parts that may be NULL, each after its length.
#pragma once

#include "types/ordered_bytes.h"

namespace colonnade::pg::row {

using Part = std::optional<Text>;

// This is also how PostgreSQL's binary forms hold their values.
inline void AppendPart(std::string &stored, Part part) {
  stored += ToBigEndian(part ? int128(part->size()) : -1, 4);
  if (part) CheckSize(stored.append(*part).size());
}

inline Text TakeBytes(Text &bytes, size_t count) {
  if (count > bytes.size()) FailBinary("record");
  const Text taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

inline int32_t TakeInteger(Text &bytes) { return FromBigEndian(TakeBytes(bytes, 4)); }

inline Part TakePart(Text &bytes) {
  const int32_t length = TakeInteger(bytes);
  return length == -1 ? std::nullopt : Part(TakeBytes(bytes, length));
}

// A row that was stored before its type gained a field ends early, and that field is NULL.
inline Part TakeField(Text &stored) { return stored.empty() ? std::nullopt : TakePart(stored); }

// Keys of parts, one after another, order as the parts do, with NULL last.
inline void AppendKeyPart(std::string &key, Part part) {
  key += part ? '\1' : '\2';
  if (!part) return;
  for (char byte : *part) (key += byte).append(byte == 0, '\xff');
  key.append(2, '\0');
}

}  // namespace colonnade::pg::row
