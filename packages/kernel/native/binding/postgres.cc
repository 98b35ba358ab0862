// Rows to and from the messages of PostgreSQL's protocol.
#include "binding/postgres.h"

#include "binding/values.h"
#include "postgres/copy_reader.h"
#include "postgres/rows.h"
#include "types/codec.h"

namespace kernel {
namespace {

CopyFormat ReadCopyFormat(Napi::Value format) {
  auto character = [&](const char *name) { return ReadString(Get(format, name)).at(0); };
  auto flags = [&](const char *name) { return ReadArray(Get(format, name), ReadBoolean); };
  return {ReadBoolean(Get(format, "csv")), character("delimiter"), character("quote"),    character("escape"),
          ReadString(Get(format, "null")), flags("forceQuote"),    flags("forceNotNull"), flags("forceNull")};
}

ResultColumn ReadResultColumn(Napi::Value column) {
  Type type = ReadType(Get(column, "type"));
  return {type, ReadBoolean(Get(column, "numeric")), ReadBoolean(Get(column, "binary")),
          uint32_t(ReadSize(Get(column, "elementOid"))), ReadColumn(type, Get(column, "values"))};
}

Napi::Value EncodeRows(const Napi::CallbackInfo &info) {
  ResultRows rows{ReadArray(info[0], ReadResultColumn), ReadSize(info[1]), ReadSize(info[2]),
                  Zone(ReadString(info[3]))};
  for (const ResultColumn &column : rows.columns) {
    if (rows.end > column.values.rows) throw std::logic_error("rows past the end of a batch were asked for");
  }
  Buffer messages = info[4].IsUndefined() ? DataRows(rows) : CopyRows(rows, ReadCopyFormat(info[4]));
  auto spare = info[5].As<Napi::Uint8Array>();
  if (messages.size() > spare.ByteLength())
    return Napi::Buffer<uint8_t>::Copy(info.Env(), messages.data(), messages.size());
  std::copy_n(messages.data(), messages.size(), spare.Data());
  return Napi::Uint8Array::New(info.Env(), messages.size(), spare.ArrayBuffer(), spare.ByteOffset());
}

Napi::Value NewCopyReader(const Napi::CallbackInfo &info) {
  auto reader =
      std::make_shared<CopyReader>(ReadCopyFormat(info[0]), ReadArray(info[1], ReadString), ReadBoolean(info[2]));
  return Napi::Function::New(info.Env(), [reader](const Napi::CallbackInfo &call) {
    PackedBatch batch = reader->Read(ReadBytes(call[0]), ReadBoolean(call[1]));
    return WriteBatch(call.Env(), batch);
  });
}

Napi::Value CodecNumber(const Napi::CallbackInfo &info) {
  return Napi::Number::New(info.Env(), colonnade::pg::CodecNumber(ReadString(info[0])));
}

Napi::Value TextOfBinary(const Napi::CallbackInfo &info) {
  auto *codec = colonnade::pg::CodecOf(ReadType(info[0]));
  if (!codec) throw std::logic_error("a type has no codec");
  return Napi::String::New(info.Env(), codec->Write(codec->Receive(ReadBytes(info[1]))));
}

}  // namespace

void ExportPostgres(Napi::Object exports) {
  exports["encodeRows"] = Napi::Function::New(exports.Env(), EncodeRows);
  exports["codecNumber"] = Napi::Function::New(exports.Env(), CodecNumber);
  exports["textOfBinary"] = Napi::Function::New(exports.Env(), TextOfBinary);
  exports["copyReader"] = Napi::Function::New(exports.Env(), NewCopyReader);
}

}  // namespace kernel
