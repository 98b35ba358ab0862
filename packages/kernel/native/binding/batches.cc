// Functions from batches to batches.
#include "binding/exports.h"
#include "binding/values.h"
#include "columns/order.h"

namespace kernel {
namespace {

Napi::Value Concatenate(const Napi::CallbackInfo &info) {
  std::vector<Type> types = ReadArray(info[0], ReadType);
  BatchBuilder builder(types);
  for (auto &[columns, start, end] : ReadSlices(types, info[1])) builder.Append(columns, start, end - start);
  PackedBatch batch = builder.Finish();
  return WriteBatch(info.Env(), batch);
}

SortKey ReadSortKey(Napi::Value key) {
  return {ReadSize(Get(key, "position")), ReadBoolean(Get(key, "descending")), ReadBoolean(Get(key, "nullsFirst"))};
}

Napi::Value Merge(const Napi::CallbackInfo &info) {
  std::vector<Type> types = ReadArray(info[0], ReadType);
  std::vector<Slice> slices = ReadSlices(types, info[1]);
  PackedBatch batch = MergeSorted(types, ReadArray(info[2], ReadSortKey), slices);
  Napi::Object merged = WriteBatch(info.Env(), batch);
  merged["starts"] = WriteArray(info.Env(), slices, [](const Slice &slice) { return double(slice.start); });
  return merged;
}

}  // namespace

void ExportBatches(Napi::Object exports) {
  exports["concatenate"] = Napi::Function::New(exports.Env(), Concatenate);
  exports["merge"] = Napi::Function::New(exports.Env(), Merge);
}

}  // namespace kernel
