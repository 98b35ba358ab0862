#pragma once

#include <algorithm>

#include "types/jsonb/value.h"

namespace colonnade::pg::jsonb {

// Puts an object's members in their stored order, and keeps the last of each key. Gives the new end.
template <class Iterator, class KeyOf>
Iterator SortMembers(Iterator begin, Iterator end, KeyOf key_of) {
  Pace pace;
  const auto precedes = [&](const auto &a, const auto &b) { return pace.Step(), Precedes(key_of(a), key_of(b)); };
  if (!std::is_sorted(begin, end, precedes)) std::stable_sort(begin, end, precedes);
  Iterator kept = begin;
  for (Iterator at = begin; at != end; ++at) {
    if (at + 1 == end || precedes(at[0], at[1])) *kept++ = *at;
  }
  return kept;
}

}  // namespace colonnade::pg::jsonb
