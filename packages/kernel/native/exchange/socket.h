#pragma once

#include <memory>
#include <string>

struct SSL;

namespace kernel {

// All PEM. The node that connects has only `trusted`, and the other only the rest. With none, there is no TLS.
struct TlsKeys {
  std::string trusted, certificate, key;
};

// A connection that never blocks. Once it has failed or ended, it throws the reason.
class Socket {
 public:
  // It has a descriptor of its own, and the caller closes the given one.
  Socket(int given, const TlsKeys &keys);
  Socket(const Socket &) = delete;
  ~Socket();

  // Each returns how many bytes it has moved, or 0 if it would have to wait.
  size_t Read(void *bytes, size_t size);
  size_t Write(const void *bytes, size_t size);

  int descriptor() const { return descriptor_; }
  // Whether a read or a write has had to wait for room, since this was last cleared.
  bool is_full = false;

 private:
  size_t PlainOutcome(long result, bool writes);
  size_t TlsOutcome(int result);

  std::shared_ptr<SSL> tls_;
  int descriptor_;
};

}  // namespace kernel
