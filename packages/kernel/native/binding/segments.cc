// What storage does natively.
#include "binding/background.h"
#include "binding/exports.h"
#include "binding/values.h"
#include "segment/encode.h"
#include "segment/index.h"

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
  object["registers"] =
      Napi::Buffer<uint8_t>::Copy(env, summary.sketch.registers.data(), summary.sketch.registers.size());
  return object;
}

Napi::Value Encode(const Napi::CallbackInfo &info) {
  std::vector<Type> types = ReadArray(info[0], ReadType);
  bool compress = ReadBoolean(info[2]);
  return RunInPool(info[1].As<Napi::Object>(), [types, compress, slices = ReadSlices(types, info[1])]() -> Outcome {
    auto segment = std::make_shared<EncodedSegment>(EncodeSegment(types, slices));
    if (compress) std::for_each(segment->batches.begin(), segment->batches.end(), Compress);
    return [segment](Napi::Env env) {
      auto object = Napi::Object::New(env);
      object["columns"] =
          WriteArray(env, segment->columns, [&](EncodedColumn &column) { return WriteColumn(env, column); });
      object["batches"] = WriteArray(env, segment->batches, [&](PackedBatch &batch) { return WriteBatch(env, batch); });
      return object;
    };
  });
}

StoredColumn ReadStoredColumn(Napi::Value type_code, Napi::Value arrays) {
  Type type = ReadType(type_code);
  return {type, ReadArray(arrays, [&](Napi::Value array) { return ReadColumn(type, array); })};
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
  auto found = FindPositions(column, ReadBytes(info[2]), ends.arrays.at(0), ends.arrays.at(1), ReadSize(info[4]));
  return found ? WritePositions(info.Env(), *found) : info.Env().Undefined();
}

}  // namespace

void ExportSegments(Napi::Object exports) {
  exports["encode"] = Napi::Function::New(exports.Env(), Encode);
  exports["sort"] = Napi::Function::New(exports.Env(), Sort);
  exports["find"] = Napi::Function::New(exports.Env(), Find);
}

}  // namespace kernel
