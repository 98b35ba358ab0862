#pragma once

#include "import/scalars.h"
#include "types/codec.h"

namespace colonnade::pg {

// For a type whose binary form is a byte for its version, which is 1, and then its text.
struct VersionedTextCodec : Codec {
  std::string Send(Text stored) const override { return '\1' + Write(stored); }

  std::string Receive(Text binary) const override {
    if (binary.empty() || binary[0] != 1) Fail("22P03", "unsupported version of a value's binary format");
    kernel::CheckText(binary.substr(1));
    return Read(binary.substr(1));
  }
};

}  // namespace colonnade::pg
