#include "functions/text/unicode.h"
#include "import/scalars.h"
#include "types/codec.h"

namespace colonnade::pg {
namespace {

struct CitextCodec : Codec {
  std::string Read(Text text) const override { return std::string(text); }
  std::string Write(Text stored) const override { return std::string(stored); }
  std::string Key(Text stored) const override { return LowerCase(stored); }

  std::string Receive(Text binary) const override {
    kernel::CheckText(binary);
    return Read(binary);
  }
};

const TypeRegistration kCitext("citext", [](Text) { return std::unique_ptr<Codec>(new CitextCodec); }, [](Registry &) {});

}  // namespace
}  // namespace colonnade::pg
