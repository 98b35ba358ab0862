// A path is stored as the text that is printed for it, and is parsed again for each vector of rows.
#include "functions/binding/registry.h"
#include "types/jsonpath/evaluation.h"
#include "types/versioned_text.h"

namespace colonnade::pg::jsonpath {
namespace {

struct PathCodec : VersionedTextCodec {
  // Printing adds quotes and parentheses, so what is stored must be seen to be within the limits too.
  std::string Read(Text text) const override { return Print(Path(Print(Path(text)))); }
  std::string Write(Text stored) const override { return std::string(stored); }
};

// `use` makes the function's result of the items, while they last.
template <class Use>
auto Querying(Use use) {
  return [use](Bytes document, const Path &path, Bytes variables, bool silent) {
    Evaluation evaluation(path, document, variables, silent);
    return use(evaluation.Find(), silent);
  };
}

std::vector<Blob> All(const Items &items, bool) {
  std::vector<Blob> copies;
  uint64_t bytes = 0;
  for (Value item : items)
    CheckSize(bytes += sizeof(Blob) + item.stored().size()), copies.push_back({std::string(item.stored())});
  return copies;
}

std::optional<Blob> First(const Items &items, bool) {
  return items.empty() ? std::nullopt : std::optional(Blob{std::string(items[0].stored())});
}

std::optional<bool> Match(const Items &items, bool silent) {
  if (items.size() == 1 && items[0].TypeName() == "boolean") return items[0].Is(Kind::kTrue);
  if (!silent && !(items.size() == 1 && items[0].Is(Kind::kNull))) Fail("22038", "single boolean result is expected");
  return std::nullopt;
}

void AddFunctions(Registry &registry) {
  registry.Add("pg_jsonb_path_query", Querying(All));
  registry.Add("pg_jsonb_path_query_first", Querying(First));
  registry.Add("pg_jsonb_path_query_array",
               Querying([](const Items &items, bool) { return jsonb::CheckedDepth(jsonb::ArrayOf(items)); }));
  registry.Add("pg_jsonb_path_match", Querying(Match));
  registry.Add("pg_jsonb_path_exists", [](Bytes document, const Path &path, Bytes variables, bool silent) {
    return Evaluation(path, document, variables, silent).Exists();
  });
}

const TypeRegistration kPath(
    "jsonpath", [](Text) { return std::unique_ptr<Codec>(new PathCodec); }, AddFunctions);

}  // namespace
}  // namespace colonnade::pg::jsonpath
