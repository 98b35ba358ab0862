#include "binding/values.h"

#include "binding/mapping.h"

namespace kernel {
namespace {

// Contents are trusted here (see native/import for those that are not), but a closed file leaves its buffers empty.
void CheckHolds(size_t size, size_t needed) {
  if (size < needed) throw std::logic_error("a column's buffer is too short, or its file is closed");
}

const uint8_t *ReadBuffer(Napi::Array buffers, uint32_t index, size_t needed) {
  std::string_view bytes = ReadBytes(buffers.Get(index));
  CheckHolds(bytes.size(), needed);
  return reinterpret_cast<const uint8_t *>(bytes.data());
}

}  // namespace

Type ReadType(Napi::Value value) {
  size_t code = ReadSize(value);
  return {Kind(code & 0xff), bool(code >> 8 & 1), uint8_t(code >> 16), uint8_t(code >> 24)};
}

std::string_view ReadBytes(Napi::Value value) {
  void *data;
  size_t size;
  if (napi_get_buffer_info(value.Env(), value, &data, &size) != napi_ok) throw Napi::Error::New(value.Env());
  return size == 0 ? "" : std::string_view(static_cast<const char *>(data), size);
}

CompressedColumn ReadCompressed(Type type, Napi::Value value) {
  CompressedColumn column;
  column.key = ReadSize(Get(value, "compressed"));
  Column &shape = column.shape;
  shape.rows = ReadSize(Get(value, "rows"));
  shape.width = ReadSize(Get(value, "width"));
  Napi::Value child = Get(value, "child");
  if (type.array) column.elements = std::make_shared<CompressedColumn>(ReadCompressed(type.Element(), child));
  else if (child.IsObject()) shape.child = std::make_shared<Column>(ReadColumn(type, child));
  if (shape.rows == 0) return column;
  std::vector<std::string_view> buffers = ReadArray(Get(value, "buffers"), ReadBytes);
  CheckHolds(buffers.at(1).size(), sizeof(int64_t));
  if (ReadSize(Get(value, "nulls")) > 0) column.validity = buffers[0];
  if (shape.width == 0 && type.GetLayout() != Layout::Bits) column.offsets = buffers[1];
  if (!type.array) column.values = buffers.back();
  shape.mapping = HoldMapping(buffers[1].data());
  return column;
}

Column ReadColumn(Type type, Napi::Value value) {
  if (IsCompressed(value)) return Decompress(ReadCompressed(type, value));
  Column column;
  column.rows = ReadSize(Get(value, "rows"));
  column.width = ReadSize(Get(value, "width"));
  if (Napi::Value child = Get(value, "child"); child.IsObject()) {
    column.child = std::make_shared<Column>(ReadColumn(type.Element(), child));
  }
  if (column.rows == 0) return column;
  auto buffers = Get(value, "buffers").As<Napi::Array>();
  size_t bitmap_bytes = (column.rows + 7) / 8;
  if (ReadSize(Get(value, "nulls")) > 0) column.validity = ReadBuffer(buffers, 0, bitmap_bytes);
  if (column.width > 0 || type.GetLayout() == Layout::Bits) {
    column.values = ReadBuffer(buffers, 1, column.width > 0 ? column.rows * column.width : bitmap_bytes);
  } else {
    column.offsets = ReadBuffer(buffers, 1, (column.rows + 1) * sizeof(int32_t));
    column.last_offset = column.Offset(column.rows);
    if (column.child) CheckHolds(column.child->rows, column.last_offset);
    else column.values = ReadBuffer(buffers, 2, column.last_offset);
  }
  column.mapping = HoldMapping(column.offsets ? column.offsets : column.values);
  return column;
}

std::vector<Slice> ReadSlices(const std::vector<Type> &types, Napi::Value slices) {
  return ReadArray(slices, [&](Napi::Value value) {
    Slice slice{{}, ReadSize(Get(value, "start")), ReadSize(Get(value, "end"))};
    CheckHolds(slice.end, slice.start);
    auto columns = Get(value, "columns").As<Napi::Array>();
    for (uint32_t index = 0; index < types.size(); index++) {
      slice.columns.push_back(ReadColumn(types[index], columns.Get(index)));
      CheckHolds(slice.columns.back().rows, slice.end);
    }
    return slice;
  });
}

Napi::Array WriteSizes(Napi::Env env, const std::vector<size_t> &sizes) {
  return WriteArray(env, sizes, [](size_t size) { return double(size); });
}

Napi::Object WriteBatch(Napi::Env env, PackedBatch &batch) {
  auto object = Napi::Object::New(env);
  object["rows"] = double(batch.rows);
  object["nodes"] = WriteSizes(env, batch.nodes);
  object["buffers"] = WriteSizes(env, batch.buffers);
  // V8 counts an external buffer's bytes, and so collects it as promptly as one of its own.
  size_t size = batch.body.size();
  object["body"] =
      Napi::Buffer<uint8_t>::New(env, batch.body.Release(), size, [](Napi::Env, uint8_t *body) { std::free(body); });
  return object;
}

}  // namespace kernel
