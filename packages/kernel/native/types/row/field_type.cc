#include "types/row/field_type.h"

#include "functions/json/scanner.h"
#include "functions/readers.h"
#include "functions/text/characters.h"

namespace colonnade::pg::row {
namespace {

// Takes the separator after it too.
int64_t TakeNumber(Cursor &cursor) {
  const Text digits = cursor.TakeWhile(IsDigit);
  cursor.Take('_');
  return digits.empty() ? -1 : DigitsValue(digits);
}

// Each is `oid_name_length_specification`, with the name in hexadecimal.
std::vector<Member> TakeMembers(Cursor &cursor) {
  std::vector<Member> members;
  while (!cursor.Done()) {
    const uint32_t oid = TakeNumber(cursor);
    const std::string name = ReadBytea(Concat({"\\x", cursor.TakeWhile(IsAlphanumeric)})).data;
    cursor.Take('_');
    const size_t length = TakeNumber(cursor);
    members.push_back({oid, name, FieldTypeOf(cursor.Rest().substr(0, length))});
    cursor.at += length;
  }
  return members;
}

}  // namespace

std::string FieldType::Populate(Text json, Part, const Zone &zone) const {
  if (JsonKind(json) != '"') return Read(json, zone);
  return Read(holds_json ? QuoteJson(UnquoteJson(json)) : UnquoteJson(json), zone);
}

std::unique_ptr<FieldType> FieldTypeOf(Text specification) {
  Cursor cursor{specification};
  const Text name = cursor.TakeWhile(IsLetter);
  cursor.Take(':');
  if (name == "row") return RowOf(TakeMembers(cursor));
  if (name == "array") return ArrayOf(std::move(TakeMembers(cursor).at(0)));
  if (name == "codec") return CodecType(cursor.Rest());
  const int first = TakeNumber(cursor), second = TakeNumber(cursor);
  if (auto number = NumberType(name, first, second)) return number;
  if (auto time = TimeType(name, first)) return time;
  return StringType(name, first);
}

}  // namespace colonnade::pg::row
