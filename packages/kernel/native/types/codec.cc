#include "types/codec.h"

#include <mutex>

#include "functions/binding/registry.h"

namespace colonnade::pg {
namespace {

struct Registered {
  TypeRegistration::Make make;
  void (*add_functions)(Registry &);
};

// Made at first use, as registrations run in no set order.
auto &Types() {
  static std::map<std::string, Registered> types;
  return types;
}

// An entry is set before its number is given out, and is never freed, so reading needs no lock.
const Codec *codecs[UINT16_MAX + 1];

struct NamedCodec : ParsedFromText {
  explicit NamedCodec(Text specification) : codec(*codecs[CodecNumber(specification)]) {}
  const Codec &codec;
};

}  // namespace

TypeRegistration::TypeRegistration(const char *name, Make make, void (*add_functions)(Registry &)) {
  Types()[name] = {make, add_functions};
}

uint16_t CodecNumber(Text specification) {
  // A codec may look up those of its parts while it is made.
  static std::recursive_mutex mutex;
  static std::map<std::string, uint16_t, std::less<>> numbers;
  std::lock_guard lock(mutex);
  if (auto found = numbers.find(specification); found != numbers.end()) return found->second;
  const Text name = specification.substr(0, specification.find(':'));
  auto codec = Types().at(std::string(name)).make(specification.substr(std::min(name.size() + 1, specification.size())));
  if (numbers.size() == UINT16_MAX) Fail("54000", "too many type definitions have been used since the node started");
  const uint16_t number = numbers.size() + 1;
  codecs[number] = codec.release();
  return numbers[std::string(specification)] = number;
}

const Codec *CodecOf(kernel::Type type) {
  return type.kind == kernel::Kind::Decimal ? nullptr : codecs[type.precision | type.scale << 8];
}

void AddRegisteredTypes(Registry &registry) {
  registry.Add("pg_codec_read", [](Text text, const NamedCodec &named) { return Blob{named.codec.Read(text)}; });
  registry.Add("pg_codec_write", [](Bytes bytes, const NamedCodec &named) { return named.codec.Write(bytes.data); });
  registry.Add("pg_codec_key", [](Bytes bytes, const NamedCodec &named) { return Blob{named.codec.Key(bytes.data)}; });
  for (auto &[name, type] : Types()) type.add_functions(registry);
}

}  // namespace colonnade::pg
