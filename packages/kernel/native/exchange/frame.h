// What travels on a link: the lengths of a head and of a body, in four bytes each, and then the two. A body is that of
// an Arrow record batch. Numbers are little-endian, as Arrow's are.
#pragma once

#include "exchange/parcel.h"

namespace kernel {

// The most that a batch between nodes may take, as in a call.
constexpr size_t kMaxBodyBytes = 64 * 1024 * 1024;

struct Frame {
  enum Kind : uint64_t {
    // From the node that has connected. `text` proves who it is.
    kHello,
    // From the same, with a parcel. The other node passes it on to those in `onward`.
    kRows,
    // To the frame with this id, or with 0 to the first hello. `text` is an error, or empty.
    kAnswer,
    // From a node that owes answers, to show that it lives.
    kPulse,
  };

  Kind kind;
  uint64_t id = 0;
  std::string text = {};
  Parcel parcel = {};
  std::vector<Node> onward = {};
};

constexpr size_t kLengthsBytes = 8;

// Appends all but the body.
void WriteHead(const Frame &frame, std::string &bytes);
Frame ReadFrame(std::string_view head, Buffer body);

}  // namespace kernel
