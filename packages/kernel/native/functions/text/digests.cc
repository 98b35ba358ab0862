// The SHA-2 digests that DuckDB lacks. They are OpenSSL's, which Node.js has and exports, though without a header.
#include "functions/text/digests.h"

#include <dlfcn.h>

namespace colonnade::pg {
namespace {

Blob Digest(const char *name, Text bytes) {
  using Find = const void *(const char *name);
  using Compute = int(const void *data, size_t count, char *digest, unsigned *size, const void *kind, void *engine);
  static auto *const find = reinterpret_cast<Find *>(dlsym(RTLD_DEFAULT, "EVP_get_digestbyname"));
  static auto *const compute = reinterpret_cast<Compute *>(dlsym(RTLD_DEFAULT, "EVP_Digest"));
  const void *kind = find && compute ? find(name) : nullptr;
  char digest[64];
  unsigned size = 0;
  if (!kind || !compute(bytes.data(), bytes.size(), digest, &size, kind, nullptr))
    Fail("0A000", Concat({name, " is not supported by this build of Node.js"}));
  return {std::string(digest, size)};
}

}  // namespace

void AddDigests(Registry &registry) {
  for (const char *name : {"sha224", "sha384", "sha512"})
    registry.Add(Concat({"pg_", name}), [name](Bytes bytes) { return Digest(name, bytes.data); });
}

}  // namespace colonnade::pg
