// Text, bytes and the types that have codecs, within a row.
#include <ctime>

#include "functions/json/scanner.h"
#include "functions/readers.h"
#include "functions/text/characters.h"
#include "import/scalars.h"
#include "types/codec.h"
#include "types/range/subtype.h"
#include "types/row/field_type.h"
#include "types/timetz/zoned_time.h"

namespace colonnade::pg::row {
namespace {

struct TextType : FieldType {
  std::string Read(Text text, const Zone &) const override {
    if (holds_json) CheckJson(text);
    return std::string(text);
  }
  std::string Receive(Text binary) const override { return kernel::CheckText(binary), Read(binary, kUtc); }
  std::string Send(Text stored) const override { return std::string(stored); }
  std::string Key(Text stored) const override { return std::string(stored); }
};

struct OpaqueType : TextType {
  std::string Receive(Text binary) const override { return Send(binary); }
  std::string Send(Text) const override { Fail("0A000", "the binary format of an opaque type is not supported"); }
};

// A `char` is held with its padding.
struct LimitedType : TextType {
  LimitedType(bool padded, int length) : padded(padded), length(length) {}
  const bool padded;
  const int length;

  std::string Read(Text text, const Zone &) const override {
    if (length < 0) return std::string(text);
    const std::string type = (padded ? "character(" : "character varying(") + std::to_string(length) + ")";
    std::string kept(FitLength(text, length, type));
    return padded ? kept.append(length - CountCharacters(kept), ' ') : kept;
  }
  std::string Key(Text stored) const override {
    return std::string(padded ? stored.substr(0, stored.find_last_not_of(' ') + 1) : stored);
  }
};

struct BytesType : TextType {
  std::string Read(Text text, const Zone &) const override { return ReadBytea(text).data; }
  std::string Write(Text stored, const Zone &) const override { return "\\x" + EncodeHex(stored); }
  std::string Receive(Text binary) const override { return std::string(binary); }
};

struct UuidType : TextType {
  static std::string Digits(Text text) {
    std::string digits;
    for (char c : text) digits.append(HexValue(c) >= 0, ToLower(c));
    return digits;
  }
  std::string Read(Text text, const Zone &) const override {
    ReadUuid(text);
    return Digits(text).insert(20, "-").insert(16, "-").insert(12, "-").insert(8, "-");
  }
  std::string Receive(Text binary) const override { return ReceiveInteger(binary, 16), Read(EncodeHex(binary), kUtc); }
  std::string Send(Text stored) const override { return ReadBytea("\\x" + Digits(stored)).data; }
};

struct WithCodec : FieldType {
  explicit WithCodec(Text specification) {
    const uint16_t number = CodecNumber(specification);
    codec = CodecOf({kernel::Kind::Bytea, false, uint8_t(number), uint8_t(number >> 8)});
    holds_json = specification == "jsonb";
  }
  const Codec *codec;

  std::string Read(Text text, const Zone &) const override { return codec->Read(text); }
  std::string Write(Text stored, const Zone &) const override { return codec->Write(stored); }
  std::string Receive(Text binary) const override { return codec->Receive(binary); }
  std::string Send(Text stored) const override { return codec->Send(stored); }
  std::string Key(Text stored) const override { return codec->Key(stored); }
};

struct InstantRangeType : WithCodec {
  using WithCodec::WithCodec;
  std::string Read(Text text, const Zone &zone) const override { return SubtypeOf("tstzrange").Read(text, zone).Stored(); }
  std::string Write(Text stored, const Zone &zone) const override {
    return SubtypeOf("tstzrange").Write(Range::FromStored(stored), zone);
  }
};

struct ZonedTimeType : WithCodec {
  explicit ZonedTimeType(int precision) : WithCodec("timetz"), precision(precision < 0 ? 6 : precision) {}
  const int precision;

  std::string Read(Text text, const Zone &zone) const override {
    ZonedTime time = ReadZonedTime(text, zone, {std::time(nullptr) * kSecond});
    time.micros = RoundSeconds(time.micros, precision);
    return time.Stored();
  }
};

}  // namespace

std::unique_ptr<FieldType> CodecType(Text specification) {
  if (specification == "range:tstzrange") return std::make_unique<InstantRangeType>(specification);
  return std::make_unique<WithCodec>(specification);
}

std::unique_ptr<FieldType> StringType(Text name, int length) {
  if (name == "varchar" || name == "char") return std::make_unique<LimitedType>(name == "char", length);
  if (name == "bytea") return std::make_unique<BytesType>();
  if (name == "uuid") return std::make_unique<UuidType>();
  if (name == "opaque") return std::make_unique<OpaqueType>();
  if (name == "timetz") return std::make_unique<ZonedTimeType>(length);
  if (!IsAmong(name, "text json unknown")) Fail("0A000", Concat({"a field of type ", name, " is not supported"}));
  auto text = std::make_unique<TextType>();
  text->holds_json = name == "json";
  return text;
}

}  // namespace colonnade::pg::row
