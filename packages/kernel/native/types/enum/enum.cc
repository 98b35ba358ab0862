#include <map>

#include "functions/text/characters.h"
#include "import/scalars.h"
#include "types/codec.h"

namespace colonnade::pg {
namespace {

// Takes the bytes whose hexadecimal digits come next, and the separator after them.
std::string TakeHex(Text &text) {
  std::string bytes;
  for (; text.size() > 1 && HexValue(text[0]) >= 0; text.remove_prefix(2))
    bytes += char(HexValue(text[0]) << 4 | HexValue(text[1]));
  if (!text.empty()) text.remove_prefix(1);
  return bytes;
}

// The parameters are `name;key=label,key=label`, each part in hexadecimal.
class EnumCodec : public Codec {
 public:
  explicit EnumCodec(Text parameters) : name_(TakeHex(parameters)) {
    while (!parameters.empty()) {
      const std::string key = TakeHex(parameters), label = TakeHex(parameters);
      labels_[key] = label;
      keys_[label] = key;
    }
  }

  std::string Read(Text text) const override {
    const auto found = keys_.find(text);
    if (found == keys_.end()) Fail("22P02", Concat({"invalid input value for enum ", name_, ": \"", text, "\""}));
    return found->second;
  }

  std::string Write(Text stored) const override {
    const auto found = labels_.find(stored);
    if (found == labels_.end()) Fail("22P03", Concat({"invalid internal value for enum ", name_}));
    return found->second;
  }

  std::string Receive(Text binary) const override {
    kernel::CheckText(binary);
    return Read(binary);
  }

 private:
  const std::string name_;
  std::map<std::string, std::string, std::less<>> labels_, keys_;
};

const TypeRegistration kEnum(
    "enum", [](Text parameters) { return std::unique_ptr<Codec>(new EnumCodec(parameters)); }, [](Registry &) {});

}  // namespace
}  // namespace colonnade::pg
