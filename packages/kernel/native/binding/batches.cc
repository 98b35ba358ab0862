// Functions from batches to batches.
#include "binding/exports.h"
#include "binding/values.h"
#include "columns/order.h"
#include "import/import.h"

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

ForeignArray ReadForeignArray(Type type, Napi::Value value) {
  auto size = [&](const char *name) { return ReadSize(Get(value, name)); };
  ForeignArray array{Format(size("format")),
                     size("width"),
                     int64_t(size("unit")),
                     size("rows"),
                     size("nulls"),
                     ReadArray(Get(value, "buffers"), ReadBytes),
                     {},
                     {},
                     Get(value, "mayBeShaped").ToBoolean()};
  if (type.array)
    array.elements = std::make_shared<ForeignArray>(ReadForeignArray(type.Element(), Get(value, "elements")));
  if (Napi::Value words = Get(value, "dictionary"); words.IsObject()) array.dictionary = ReadColumn(type, words);
  return array;
}

Napi::Value ImportBatch(const Napi::CallbackInfo &info) {
  std::vector<Type> types = ReadArray(info[0], ReadType);
  auto type = types.begin();
  auto arrays = ReadArray(info[1], [&](Napi::Value array) { return ReadForeignArray(*type++, array); });
  PackedBatch batch = Import(types, arrays, ReadSize(info[2]));
  return WriteBatch(info.Env(), batch);
}

Napi::Value UsableInPlace(const Napi::CallbackInfo &info) {
  Type type = ReadType(info[0]);
  return Napi::Boolean::New(info.Env(), IsUsableInPlace(type, ReadForeignArray(type, info[1]), ReadSize(info[2])));
}

}  // namespace

void ExportBatches(Napi::Object exports) {
  exports["concatenate"] = Napi::Function::New(exports.Env(), Concatenate);
  exports["importBatch"] = Napi::Function::New(exports.Env(), ImportBatch);
  exports["usableInPlace"] = Napi::Function::New(exports.Env(), UsableInPlace);
  exports["merge"] = Napi::Function::New(exports.Env(), Merge);
}

}  // namespace kernel
