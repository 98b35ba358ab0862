// Puts rows together from columns that a query has computed and strings that went round it. See src/splice.ts.
#include "binding/splice.h"

#include <map>

#include "binding/background.h"
#include "binding/values.h"
#include "columns/slots.h"

namespace kernel {
namespace {

struct Splice {
  std::vector<Type> types;
  // Where in `types` the columns of `given` go, and those of `computed` but for its last, which has the rows' places.
  std::vector<size_t> given_at, computed_at;
  std::vector<Slice> given;
  Slice computed;
  // Positions in `computed`, and the part of each hash slot.
  std::vector<size_t> keys, parts;
};

// The rows of a batch that is still to be made, each as its cell in the first column.
struct Pending {
  std::vector<Cell> given, computed;
  size_t bytes = 0;
};

using PartBatches = std::vector<std::pair<size_t, PackedBatch>>;

size_t BytesOf(const Column &column, size_t row) {
  if (!column.offsets) return column.width;
  auto [start, length] = column.ExtentOf(row);
  if (!column.child) return sizeof(int32_t) + length;
  const Column &elements = *column.child;
  return sizeof(int32_t) + length * std::max<size_t>(elements.width, sizeof(int32_t)) +
         (elements.offsets && length > 0 ? elements.ExtentOf(start, length).length : 0);
}

void GatherInto(BatchBuilder &builder, const std::vector<size_t> &positions, std::vector<Cell> &cells) {
  for (size_t position : positions) {
    builder.columns[position].Gather(cells);
    for (Cell &cell : cells) cell.column++;
  }
  cells.clear();
}

PartBatches Run(const Splice &splice) {
  const std::vector<Column> &computed = splice.computed.columns;
  const size_t rows = splice.computed.end;
  std::vector<size_t> starts{0};
  for (const Slice &slice : splice.given) starts.push_back(starts.back() + slice.end);
  SlotHasher hasher(rows);
  for (size_t key : splice.keys) hasher.Add(splice.types[splice.computed_at.at(key)], computed.at(key));

  PartBatches batches;
  BatchBuilder builder(splice.types);
  auto emit = [&](size_t part, Pending &pending) {
    builder.rows = pending.given.size();
    GatherInto(builder, splice.given_at, pending.given);
    GatherInto(builder, splice.computed_at, pending.computed);
    pending.bytes = 0;
    batches.emplace_back(part, builder.Finish());
  };
  std::map<size_t, Pending> by_part;
  for (size_t row = 0; row < rows; row++) {
    size_t place = computed.back().At<int64_t>(row);
    size_t slice = std::upper_bound(starts.begin(), starts.end(), place) - starts.begin() - 1;
    const std::vector<Column> &given = splice.given.at(slice).columns;
    size_t given_row = place - starts[slice];
    size_t part = splice.parts.empty() ? 0 : splice.parts.at(hasher.Slot(row));
    Pending &pending = by_part[part];
    pending.given.push_back({given.data(), given_row});
    pending.computed.push_back({computed.data(), row});
    for (const Column &column : given) pending.bytes += BytesOf(column, given_row);
    for (const Column &column : computed) pending.bytes += BytesOf(column, row);
    if (pending.bytes >= kBatchBytes || pending.given.size() == kBatchRows) emit(part, pending);
  }
  for (auto &[part, pending] : by_part) {
    if (!pending.given.empty()) emit(part, pending);
  }
  return batches;
}

Napi::Value SpliceRows(const Napi::CallbackInfo &info) {
  auto sizes = [&](const char *name) { return ReadArray(Get(info[0], name), ReadSize); };
  Splice splice{ReadArray(Get(info[0], "types"), ReadType), sizes("givenAt"), sizes("computedAt"), {}, {}, sizes("keys"), sizes("parts")};
  auto types_at = [&](const std::vector<size_t> &positions) {
    std::vector<Type> types;
    for (size_t position : positions) types.push_back(splice.types.at(position));
    return types;
  };
  std::vector<Type> computed_types = types_at(splice.computed_at);
  computed_types.push_back({Kind::Bigint});
  splice.given = ReadSlices(types_at(splice.given_at), Get(info[0], "given"));
  splice.computed = ReadSlices(computed_types, Get(info[0], "computed")).at(0);
  return RunInPool(info[0].As<Napi::Object>(), [splice]() -> Outcome {
    return [batches = std::make_shared<PartBatches>(Run(splice))](Napi::Env env) {
      return WriteArray(env, *batches, [&](auto &entry) {
        Napi::Object batch = WriteBatch(env, entry.second);
        batch["part"] = double(entry.first);
        return batch;
      });
    };
  });
}

}  // namespace

void ExportSplice(Napi::Object exports) { exports["splice"] = Napi::Function::New(exports.Env(), SpliceRows); }

}  // namespace kernel
