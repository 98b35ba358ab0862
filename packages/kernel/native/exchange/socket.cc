#include "exchange/socket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstring>
#include <stdexcept>

#include "exchange/openssl.h"

namespace kernel {
namespace {

constexpr char kEnded[] = "it closed the connection";

void Require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("TLS could not be set up");
}

std::shared_ptr<BIO> Over(const std::string &pem) { return {BIO_new_mem_buf(pem.data(), pem.size()), BIO_free}; }

std::shared_ptr<X509> NextCertificate(BIO *pem) {
  return {PEM_read_bio_X509(pem, nullptr, nullptr, nullptr), X509_free};
}

// Only the cluster's own nodes have certificates from its CA, so the name in one does not matter.
void Trust(SSL_CTX *context, const std::string &authorities) {
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
  auto pem = Over(authorities);
  while (auto authority = NextCertificate(pem.get()))
    Require(X509_STORE_add_cert(SSL_CTX_get_cert_store(context), authority.get()));
}

void Show(SSL_CTX *context, const TlsKeys &keys) {
  auto certificate = NextCertificate(Over(keys.certificate).get());
  std::shared_ptr<EVP_PKEY> key(PEM_read_bio_PrivateKey(Over(keys.key).get(), nullptr, nullptr, nullptr),
                                EVP_PKEY_free);
  Require(certificate && key && SSL_CTX_use_certificate(context, certificate.get()) &&
          SSL_CTX_use_PrivateKey(context, key.get()));
}

std::shared_ptr<SSL> NewSession(const TlsKeys &keys) {
  if (keys.trusted.empty() && keys.certificate.empty()) return nullptr;
  // Errors are kept for each thread, and Node would take these for its own.
  std::shared_ptr<void> clearing(nullptr, [](void *) { ERR_clear_error(); });
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_method()), SSL_CTX_free);
  Require(context && SSL_CTX_ctrl(context.get(), SSL_CTRL_SET_MIN_PROTO_VERSION, TLS1_3_VERSION, nullptr));
  SSL_CTX_ctrl(context.get(), SSL_CTRL_MODE, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER,
               nullptr);
  bool connects = !keys.trusted.empty();
  if (connects) Trust(context.get(), keys.trusted);
  else Show(context.get(), keys);
  std::shared_ptr<SSL> session(SSL_new(context.get()), SSL_free);
  Require(session != nullptr);
  (connects ? SSL_set_connect_state : SSL_set_accept_state)(session.get());
  return session;
}

}  // namespace

Socket::Socket(int given, const TlsKeys &keys) : tls_(NewSession(keys)), descriptor_(fcntl(given, F_DUPFD_CLOEXEC, 0)) {
  if (descriptor_ < 0) throw std::runtime_error(std::strerror(errno));
  if (tls_) SSL_set_fd(tls_.get(), descriptor_);
}

Socket::~Socket() { close(descriptor_); }

size_t Socket::Read(void *bytes, size_t size) {
  if (!tls_) return PlainOutcome(recv(descriptor_, bytes, size, MSG_DONTWAIT), false);
  ERR_clear_error();
  return TlsOutcome(SSL_read(tls_.get(), bytes, size));
}

size_t Socket::Write(const void *bytes, size_t size) {
  if (!tls_) return PlainOutcome(send(descriptor_, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL), true);
  ERR_clear_error();
  return TlsOutcome(SSL_write(tls_.get(), bytes, size));
}

size_t Socket::PlainOutcome(long result, bool writes) {
  if (result > 0) return result;
  if (result == 0) throw std::runtime_error(kEnded);
  if (errno != EAGAIN && errno != EINTR) throw std::runtime_error(std::strerror(errno));
  is_full |= writes;
  return 0;
}

size_t Socket::TlsOutcome(int result) {
  if (result > 0) return result;
  int error = SSL_get_error(tls_.get(), result);
  is_full |= error == SSL_ERROR_WANT_WRITE;
  if (error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE) return 0;
  unsigned long cause = ERR_get_error();
  const char *reason = cause ? ERR_reason_error_string(cause) : nullptr;
  throw std::runtime_error(reason ? reason : kEnded);
}

}  // namespace kernel
