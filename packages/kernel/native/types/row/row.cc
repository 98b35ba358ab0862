// A row's text, binary form and key, from those of its fields.
#include <map>

#include "functions/json/scanner.h"
#include "functions/text/characters.h"
#include "types/quoted_part.h"
#include "types/row/field_type.h"

namespace colonnade::pg::row {
namespace {

[[noreturn]] void Malformed(const Cursor &cursor) { FailOn("22P02", "malformed record literal", cursor.text); }

void AppendText(std::string &text, Text field) {
  if (!field.empty() && field.find_first_of("(),\"\\ \t\n\r\v\f") == Text::npos) return void(text += field);
  CheckSize(text.size() + field.size());
  text += '"';
  for (char c : field) text.append(1 + (c == '"' || c == '\\'), c);
  text += '"';
}

struct RowType : FieldType {
  std::vector<Member> fields;

  std::string Read(Text text, const Zone &zone) const override {
    Cursor cursor{TrimSpaces(text)};
    if (!cursor.Take('(')) Malformed(cursor);
    std::string stored;
    for (const Member &field : fields) {
      if (&field != &fields[0] && !cursor.Take(',')) Malformed(cursor);
      const auto given = TakeQuotedPart(cursor, ",)", Malformed);
      AppendPart(stored, given ? Part(field.type->Read(*given, zone)) : std::nullopt);
    }
    if (!cursor.Take(')') || !cursor.Done()) Malformed(cursor);
    return stored;
  }

  std::string Write(Text stored, const Zone &zone) const override {
    std::string text = "(";
    for (const Member &field : fields) {
      if (&field != &fields[0]) text += ',';
      if (const Part part = TakeField(stored)) AppendText(text, field.type->Write(*part, zone));
    }
    return text + ')';
  }

  std::string Receive(Text binary) const override {
    if (size_t(TakeInteger(binary)) != fields.size()) Fail("42804", "wrong number of columns in a binary record");
    std::string stored;
    for (const Member &field : fields) {
      CheckSentType(TakeInteger(binary), field.oid);
      const Part part = TakePart(binary);
      AppendPart(stored, part ? Part(field.type->Receive(*part)) : std::nullopt);
    }
    if (!binary.empty()) FailBinary("record");
    return stored;
  }

  std::string Send(Text stored) const override {
    std::string binary = ToBigEndian(fields.size(), 4);
    for (const Member &field : fields) {
      const Part part = TakeField(stored);
      AppendPart(binary += ToBigEndian(field.oid, 4), part ? Part(field.type->Send(*part)) : std::nullopt);
    }
    return binary;
  }

  // One byte, which is above that of a NULL, stands for all the NULLs at the end. So a new field changes no key.
  std::string Key(Text stored) const override {
    std::string key;
    size_t end = 0;
    for (const Member &field : fields) {
      const Part part = TakeField(stored);
      AppendKeyPart(key, part ? Part(field.type->Key(*part)) : std::nullopt);
      if (part) end = key.size();
    }
    key.resize(end);
    return key + '\3';
  }

  std::string Populate(Text json, Part old, const Zone &zone) const override {
    if (JsonKind(json) == '"') return Read(UnquoteJson(json), zone);
    if (JsonKind(json) != '{') Fail("22023", "a row can only be filled from a JSON object");
    std::map<std::string, Text> given;
    for (const auto &[key, value] : JsonMembers(json)) CheckCancelled(), given[UnquoteJson(key)] = value;
    std::string stored;
    Text rest = old.value_or("");
    for (const Member &field : fields) {
      const Part before = TakeField(rest);
      const auto found = given.find(field.name);
      if (found == given.end()) AppendPart(stored, before);
      else if (JsonKind(found->second) == 'n') AppendPart(stored, std::nullopt);
      else AppendPart(stored, field.type->Populate(found->second, before, zone));
    }
    return stored;
  }
};

}  // namespace

std::unique_ptr<FieldType> RowOf(std::vector<Member> fields) {
  auto type = std::make_unique<RowType>();
  type->fields = std::move(fields);
  return type;
}

}  // namespace colonnade::pg::row
