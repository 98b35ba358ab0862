#include "types/codec.h"
#include "types/jsonb/compare.h"
#include "types/jsonb/groups.h"
#include "types/jsonb/text.h"
#include "types/versioned_text.h"

namespace colonnade::pg::jsonb {
namespace {

struct JsonbCodec : VersionedTextCodec {
  std::string Read(Text text) const override { return jsonb::Read(text); }
  std::string Write(Text stored) const override { return jsonb::Write(Value(stored)); }
  std::string Key(Text stored) const override { return SortKey(Value(stored)); }
};

void AddFunctions(Registry &registry) {
  AddReadingFunctions(registry);
  AddBuildingFunctions(registry);
  AddPathChanges(registry);
  AddAssignment(registry);
}

const TypeRegistration kJsonb(
    "jsonb", [](Text) { return std::unique_ptr<Codec>(new JsonbCodec); }, AddFunctions);

}  // namespace
}  // namespace colonnade::pg::jsonb
