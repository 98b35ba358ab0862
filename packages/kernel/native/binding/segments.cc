// What storage does natively.
#include "binding/background.h"
#include "binding/exports.h"
#include "binding/values.h"
#include "columns/expanded_cache.h"
#include "segment/encode.h"
#include "segment/index.h"
#include "segment/paths.h"

namespace kernel {
namespace {

Napi::Object WriteColumn(Napi::Env env, EncodedColumn &column) {
  const Summary &summary = column.summary;
  auto object = Napi::Object::New(env);
  object["width"] = double(column.width);
  object["nulls"] = double(column.nulls);
  if (column.dictionary) object["dictionary"] = WriteBatch(env, *column.dictionary);
  object["ranges"] = WriteArray(env, summary.ranges,
                                [&](auto &range) { return WriteArray(env, range, [](auto &end) { return end; }); });
  object["min"] = summary.least_finite;
  object["max"] = summary.greatest_finite;
  object["common"] =
      WriteArray(env, column.common, [&](CommonSlot common) { return WriteSizes(env, {common.slot, common.rows}); });
  object["registers"] =
      Napi::Buffer<uint8_t>::Copy(env, summary.sketch.registers.data(), summary.sketch.registers.size());
  return object;
}

Napi::Object WritePath(Napi::Env env, const PathColumn &path) {
  auto object = Napi::Object::New(env);
  object["document"] = double(path.document);
  object["keys"] = WriteArray(env, path.keys, [](const std::string &key) { return key; });
  object["holds"] = double(path.holds);
  object["jsonNulls"] = path.json_nulls;
  return object;
}

// Their columns go after the others, and are views of what is returned.
std::vector<PathColumn> AddPaths(std::vector<Type> &types, std::vector<Slice> &slices,
                                 const std::vector<size_t> &documents) {
  std::vector<PathColumn> paths;
  for (size_t document : documents) {
    for (PathColumn &path : FrequentPaths(slices, document)) {
      types.push_back(path.arrays[0].type);
      for (size_t at = 0; at < slices.size(); at++) slices[at].columns.push_back(path.arrays[at].View());
      paths.push_back(std::move(path));
    }
  }
  return paths;
}

Napi::Value Encode(const Napi::CallbackInfo &info) {
  std::vector<Type> types = ReadArray(info[0], ReadType);
  std::vector<Slice> slices = ReadSlices(types, info[1]);
  auto compression = Compression(ReadSize(info[2]));
  std::vector<size_t> documents = ReadArray(info[3], ReadSize);
  return RunInPool(info[1].As<Napi::Object>(), [types, slices, compression, documents]() mutable -> Outcome {
    auto paths = std::make_shared<std::vector<PathColumn>>(AddPaths(types, slices, documents));
    auto segment = std::make_shared<EncodedSegment>(EncodeSegment(types, slices));
    for (PathColumn &path : *paths) path.arrays.clear();
    size_t expanded_bytes = 0;
    for (const PackedBatch &batch : segment->batches) expanded_bytes += batch.body.size();
    bool compressed = Compress(segment->batches, compression);
    return [segment, paths, compressed, expanded_bytes](Napi::Env env) {
      auto object = Napi::Object::New(env);
      object["compressed"] = compressed;
      object["expandedBytes"] = double(expanded_bytes);
      object["columns"] =
          WriteArray(env, segment->columns, [&](EncodedColumn &column) { return WriteColumn(env, column); });
      object["paths"] = WriteArray(env, *paths, [&](const PathColumn &path) { return WritePath(env, path); });
      object["batches"] = WriteArray(env, segment->batches, [&](PackedBatch &batch) { return WriteBatch(env, batch); });
      return object;
    };
  });
}

StoredColumn ReadStoredColumn(Napi::Value type_code, Napi::Value arrays) {
  Type type = ReadType(type_code);
  return {type, ReadArray(arrays, [&](Napi::Value array) -> StoredColumn::Array {
            if (IsCompressed(array)) return ReadCompressed(type, array);
            return ReadColumn(type, array);
          })};
}

Napi::Value WritePositions(Napi::Env env, const std::vector<uint32_t> &positions) {
  auto array = Napi::Uint32Array::New(env, positions.size());
  std::copy(positions.begin(), positions.end(), array.Data());
  return array;
}

Napi::Value Sort(const Napi::CallbackInfo &info) {
  return RunInPool(info[1].As<Napi::Object>(), [column = ReadStoredColumn(info[0], info[1])]() -> Outcome {
    return [positions = SortPositions(column)](Napi::Env env) { return WritePositions(env, positions); };
  });
}

Napi::Value Find(const Napi::CallbackInfo &info) {
  StoredColumn column = ReadStoredColumn(info[0], info[1]);
  StoredColumn ends = ReadStoredColumn(info[0], info[3]);
  auto found = FindPositions(column, ReadBytes(info[2]), ends.ArrayAt(0), ends.ArrayAt(1), ReadSize(info[4]));
  return found ? WritePositions(info.Env(), *found) : info.Env().Undefined();
}

Napi::Value NewExpandedKey(const Napi::CallbackInfo &info) {
  return Napi::Number::New(info.Env(), ExpandedCache::Shared().NewKey());
}

Napi::Value ExpandedBytes(const Napi::CallbackInfo &info) {
  return Napi::Number::New(info.Env(), ExpandedCache::Shared().Bytes());
}

void LimitExpanded(const Napi::CallbackInfo &info) { ExpandedCache::Shared().SetLimit(ReadSize(info[0])); }
void ForgetExpanded(const Napi::CallbackInfo &info) { ExpandedCache::Shared().Forget(ReadArray(info[0], ReadSize)); }

}  // namespace

void ExportSegments(Napi::Object exports) {
  exports["newExpandedKey"] = Napi::Function::New(exports.Env(), NewExpandedKey);
  exports["expandedBytes"] = Napi::Function::New(exports.Env(), ExpandedBytes);
  exports["limitExpanded"] = Napi::Function::New(exports.Env(), LimitExpanded);
  exports["forgetExpanded"] = Napi::Function::New(exports.Env(), ForgetExpanded);
  exports["encode"] = Napi::Function::New(exports.Env(), Encode);
  exports["sort"] = Napi::Function::New(exports.Env(), Sort);
  exports["find"] = Napi::Function::New(exports.Env(), Find);
}

}  // namespace kernel
