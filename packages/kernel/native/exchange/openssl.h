// From OpenSSL, which Node exports to addons. Its headers come only with some installations of Node, and the system's
// may be of another version. These are the same in every version from 1.1.1 on.
#pragma once

#include <cstddef>

extern "C" {

struct BIO;
struct EVP_PKEY;
struct SSL;
struct SSL_CTX;
struct SSL_METHOD;
struct X509;
struct X509_STORE;

BIO *BIO_new_mem_buf(const void *bytes, int size);
int BIO_free(BIO *source);
X509 *PEM_read_bio_X509(BIO *source, X509 **into, void *ask_password, void *password);
EVP_PKEY *PEM_read_bio_PrivateKey(BIO *source, EVP_PKEY **into, void *ask_password, void *password);
void X509_free(X509 *certificate);
void EVP_PKEY_free(EVP_PKEY *key);
int X509_STORE_add_cert(X509_STORE *store, X509 *certificate);

const SSL_METHOD *TLS_method();
SSL_CTX *SSL_CTX_new(const SSL_METHOD *method);
void SSL_CTX_free(SSL_CTX *context);
long SSL_CTX_ctrl(SSL_CTX *context, int command, long number, void *pointer);
int SSL_CTX_use_certificate(SSL_CTX *context, X509 *certificate);
int SSL_CTX_use_PrivateKey(SSL_CTX *context, EVP_PKEY *key);
X509_STORE *SSL_CTX_get_cert_store(const SSL_CTX *context);
void SSL_CTX_set_verify(SSL_CTX *context, int mode, void *callback);

SSL *SSL_new(SSL_CTX *context);
void SSL_free(SSL *session);
int SSL_set_fd(SSL *session, int descriptor);
void SSL_set_accept_state(SSL *session);
void SSL_set_connect_state(SSL *session);
int SSL_read(SSL *session, void *bytes, int size);
int SSL_write(SSL *session, const void *bytes, int size);
int SSL_get_error(const SSL *session, int result);

void ERR_clear_error();
unsigned long ERR_get_error();
const char *ERR_reason_error_string(unsigned long error);
}

constexpr int SSL_CTRL_MODE = 33, SSL_CTRL_SET_MIN_PROTO_VERSION = 123, TLS1_3_VERSION = 0x304;
constexpr int SSL_MODE_ENABLE_PARTIAL_WRITE = 1, SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER = 2;
constexpr int SSL_VERIFY_PEER = 1;
constexpr int SSL_ERROR_WANT_READ = 2, SSL_ERROR_WANT_WRITE = 3;
