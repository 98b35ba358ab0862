// One value of a result, in PostgreSQL's text or binary format.
#pragma once

#include "columns/buffer.h"
#include "functions/time/zone.h"

namespace kernel {

using Zone = colonnade::pg::Zone;

struct ResultColumn {
  // As the batch holds it, where a `numeric` is text.
  Type type;
  bool numeric;
  bool binary;
  uint32_t element_oid;
  Column values;
};

template <class T>
void StoreBigEndian(uint8_t *target, T value) {
  for (size_t at = 0; at < sizeof(T); at++) target[at] = uint64_t(value) >> 8 * (sizeof(T) - 1 - at);
}

template <class T>
void PushBigEndian(Buffer &out, T value) {
  StoreBigEndian(out.Extend(sizeof(T)), value);
}

// Puts the length of what `write` appends before it, adding `own` to that.
template <class Write>
void WithLength(Buffer &out, int32_t own, Write write) {
  out.Extend(4);
  size_t start = out.size();
  write();
  StoreBigEndian<int32_t>(out.data() + start - 4, out.size() - start + own);
}

inline void AppendBytes(Buffer &out, std::string_view bytes) { out.Append(bytes.data(), bytes.size()); }

// The value is not NULL.
void AppendText(Buffer &out, Type type, const Column &column, size_t row, const Zone &zone);
void AppendBinary(Buffer &out, const ResultColumn &column, size_t row);

}  // namespace kernel
