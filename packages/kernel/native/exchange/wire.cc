#include "exchange/wire.h"

namespace kernel {
namespace {

// No less than a record of TLS, so that no bytes stay in OpenSSL, where polling would not see them.
constexpr size_t kReadBytes = 1 << 15;
// One link keeps the others waiting for no longer than this takes.
constexpr size_t kTurnBytes = 1 << 21;
constexpr size_t kCopiedBytes = 1 << 14;
constexpr size_t kMaxHeadBytes = 1 << 24, kMaxStrangerBytes = 1 << 12;

}  // namespace

void FrameWriter::Add(const Frame &frame) {
  if (pieces_.empty() || pieces_.back().batch || pieces_.back().bytes.size() > kTurnBytes) pieces_.emplace_back();
  std::string &bytes = pieces_.back().bytes;
  WriteHead(frame, bytes);
  const auto &batch = frame.parcel.batch;
  if (frame.parcel.Bytes() > kCopiedBytes) pieces_.push_back({{}, batch});
  else if (batch) bytes.append(reinterpret_cast<const char *>(batch->body.data()), batch->body.size());
}

void FrameWriter::Flush(Socket &socket) {
  while (!pieces_.empty()) {
    const auto &[bytes, batch] = pieces_.front();
    const char *start = batch ? reinterpret_cast<const char *>(batch->body.data()) : bytes.data();
    size_t size = batch ? batch->body.size() : bytes.size();
    size_t count = socket.Write(start + written_, size - written_);
    if (count == 0) return;
    if ((written_ += count) < size) continue;
    pieces_.pop_front();
    written_ = 0;
  }
}

size_t FrameReader::HeadEnd() const {
  return kLengthsBytes + (head_.size() < kLengthsBytes ? 0 : Load<uint32_t>(head_.data(), 0));
}

size_t FrameReader::BodyLacking() const {
  return head_.size() < HeadEnd() ? 0 : Load<uint32_t>(head_.data(), 1) - body_.size();
}

bool FrameReader::Read(Socket &socket, bool stranger, std::vector<Frame> &frames) {
  size_t total = 0;
  for (bool more = true; more && total < kTurnBytes;) {
    size_t count;
    if (size_t lacking = BodyLacking(); lacking > kReadBytes) {
      count = socket.Read(body_.data() + body_.size(), lacking);
      body_.Extend(count);
      Take({}, stranger, frames);
      more = count > 0;
    } else {
      char bytes[kReadBytes];
      count = socket.Read(bytes, sizeof(bytes));
      Take({bytes, count}, stranger, frames);
      more = count > 0 && !head_.empty();
    }
    total += count;
  }
  return total > 0;
}

void FrameReader::Take(std::string_view bytes, bool stranger, std::vector<Frame> &frames) {
  auto next = [&](size_t wanted) {
    std::string_view taken = bytes.substr(0, wanted);
    bytes.remove_prefix(taken.size());
    return taken;
  };
  for (;;) {
    if (head_.size() < kLengthsBytes) {
      head_ += next(kLengthsBytes - head_.size());
      if (head_.size() < kLengthsBytes) return;
      size_t head = Load<uint32_t>(head_.data(), 0), body = Load<uint32_t>(head_.data(), 1);
      if (stranger ? head + body > kMaxStrangerBytes : head > kMaxHeadBytes || body > kMaxBodyBytes)
        throw std::runtime_error("it sent too large a frame");
      body_.Reserve(std::max<size_t>(body, 1));
    }
    head_ += next(HeadEnd() - head_.size());
    if (head_.size() < HeadEnd()) return;
    std::string_view body = next(BodyLacking());
    if (!body.empty()) body_.Append(body.data(), body.size());
    if (BodyLacking() > 0) return;
    frames.push_back(ReadFrame(std::string_view(head_).substr(kLengthsBytes), std::move(body_)));
    head_.clear();
  }
}

}  // namespace kernel
