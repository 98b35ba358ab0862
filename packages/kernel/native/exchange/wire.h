#pragma once

#include <deque>

#include "exchange/frame.h"
#include "exchange/socket.h"

namespace kernel {

// Frames that wait for room in a socket. A large body is not copied.
class FrameWriter {
 public:
  void Add(const Frame &frame);
  // Writes as much as the socket takes.
  void Flush(Socket &socket);

 private:
  struct Piece {
    std::string bytes;
    std::shared_ptr<const PackedBatch> batch;
  };

  std::deque<Piece> pieces_;
  size_t written_ = 0;
};

// Puts frames together from what a socket gives. A large body is read straight into its place.
class FrameReader {
 public:
  // Reads some of what has come, and returns whether there was any. A stranger may send only small frames.
  bool Read(Socket &socket, bool stranger, std::vector<Frame> &frames);

 private:
  void Take(std::string_view bytes, bool stranger, std::vector<Frame> &frames);
  size_t HeadEnd() const;
  size_t BodyLacking() const;

  std::string head_;  // with the lengths
  Buffer body_;
};

}  // namespace kernel
