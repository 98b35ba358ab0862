// What a range needs to know of the type of its bounds.
#pragma once

#include "functions/time/zone.h"
#include "types/range/range.h"

namespace colonnade::pg {

struct Subtype {
  // The range's.
  Text name;
  size_t width;
  int128 (*read)(Text text, const Zone &zone);
  std::string (*write)(int128 value, const Zone &zone);
  // Nothing if it is malformed.
  std::optional<int128> (*receive)(Text binary);
  std::string (*send)(int128 value);
  // The value after this one, which an infinite date lacks. Null where values are continuous.
  std::optional<int128> (*next)(int128 value);

  // Checks the bounds, and brings a range of discrete values to the form `[a,b)`.
  Range Make(Bound lower, Bound upper) const;

  Range Read(Text text, const Zone &zone) const;
  std::string Write(const Range &range, const Zone &zone) const;
  Range Receive(Text binary) const;
  std::string Send(const Range &range) const;
};

const Subtype &SubtypeOf(Text range_name);

}  // namespace colonnade::pg
