#include "functions/groups.h"
#include "functions/readers.h"
#include "functions/text/characters.h"
#include "functions/text/digests.h"
#include "functions/text/lookup_hash.h"
#include "import/scalars.h"

namespace colonnade::pg {
namespace {

constexpr Text kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string DecodeHex(Text text) {
  std::string data;
  for (Cursor cursor{text}; cursor.TakeWhile(IsSpace), !cursor.Done(); cursor.at += 2) {
    int high = HexValue(cursor.Peek()), low = HexValue(cursor.Peek(1));
    if (high < 0 || low < 0) FailOn("22023", "invalid hexadecimal data", text);
    data += static_cast<char>(high << 4 | low);
  }
  return data;
}

std::string EncodeEscape(Text data) {
  std::string text;
  Pace pace;
  for (unsigned char byte : data) {
    pace.Step();
    if (byte != 0 && byte < 0x80) text.append(byte == '\\' ? 2 : 1, byte);
    else text.append({'\\', char('0' + (byte >> 6)), char('0' + (byte >> 3 & 7)), char('0' + (byte & 7))});
  }
  return text;
}

std::string DecodeEscape(Text text) {
  std::string data;
  for (Cursor cursor{text}; data += cursor.TakeWhile([](char c) { return c != '\\'; }), cursor.Take('\\');) {
    int byte = '\\';
    if (!cursor.Take('\\')) {
      byte = 0;
      for (char highest : {'3', '7', '7'}) {
        if (cursor.Peek() < '0' || cursor.Peek() > highest) FailSyntax("bytea", text);
        byte = byte * 8 + (text[cursor.at++] - '0');
      }
    }
    data += static_cast<char>(byte);
  }
  return data;
}

// PostgreSQL ends a line after every 76 characters.
std::string EncodeBase64(Text data) {
  std::string text;
  for (Cursor cursor{data}; !cursor.Done(); cursor.at += 3, cursor.pace.Step()) {
    uint32_t group = 0;
    for (int at = 0; at < 3; at++) group = group << 8 | static_cast<uint8_t>(cursor.Peek(at));
    const size_t left = cursor.Rest().size();
    for (size_t at = 0; at < 4; at++) text += at <= left ? kBase64[group >> (18 - 6 * at) & 63] : '=';
    if (left >= 3 && (cursor.at + 3) % 57 == 0) text += '\n';
  }
  return text;
}

// As in PostgreSQL, the first padding also shortens every group after its own.
std::string DecodeBase64(Text text) {
  std::string data;
  uint32_t group = 0;
  int filled = 0, padding = 0;
  Pace pace;
  for (char c : text) {
    pace.Step();
    if (Contains(" \t\n\r", c)) continue;
    if (c == '=' && padding == 0 && filled >= 2) padding = 4 - filled;
    size_t value = c == '=' && padding > 0 ? 0 : kBase64.find(c);
    if (value == Text::npos) FailOn("22023", "invalid base64 data", text);
    group = group << 6 | value;
    if (++filled < 4) continue;
    for (int at = 0; at < 3 - padding; at++) data += static_cast<char>(group >> (16 - 8 * at));
    filled = 0;
  }
  if (filled != 0) FailOn("22023", "invalid base64 end sequence", text);
  return data;
}

struct Encoding : ParsedFromText {
  std::string (*encode)(Text);
  std::string (*decode)(Text);

  explicit Encoding(Text text) {
    std::string name = Lower(text);
    if (name == "hex") encode = EncodeHex, decode = DecodeHex;
    else if (name == "escape") encode = EncodeEscape, decode = DecodeEscape;
    else if (name == "base64") encode = EncodeBase64, decode = DecodeBase64;
    else FailOn("22023", "unrecognized encoding", text);
  }
};

Bytes Substring(Bytes bytes, int64_t start, int64_t length) {
  if (length < 0) Fail("22011", "negative substring length not allowed");
  auto offset = [&](int64_t position) { return std::clamp<int64_t>(position - 1, 0, bytes.data.size()); };
  return {bytes.data.substr(offset(start), offset(start + length) - offset(start))};
}

void CheckIndex(int64_t index, size_t count) {
  if (static_cast<size_t>(index) >= count)
    Fail("2202E", Concat({"index ", std::to_string(index), " out of valid range"}));
}

int32_t GetByte(Bytes bytes, int32_t index) {
  CheckIndex(index, bytes.data.size());
  return static_cast<uint8_t>(bytes.data[index]);
}

Blob SetByte(Bytes bytes, int32_t index, int32_t value) {
  CheckIndex(index, bytes.data.size());
  return {std::string(bytes.data).replace(index, 1, 1, static_cast<char>(value))};
}

// Within a byte, bits count from the lowest.
int32_t GetBit(Bytes bytes, int64_t index) {
  CheckIndex(index, 8 * bytes.data.size());
  return bytes.data[index / 8] >> index % 8 & 1;
}

Blob SetBit(Bytes bytes, int64_t index, int32_t value) {
  const int32_t old = GetBit(bytes, index);
  if (value != 0 && value != 1) Fail("22023", "new bit must be 0 or 1");
  return SetByte(bytes, index / 8, bytes.data[index / 8] ^ (old ^ value) << index % 8);
}

int64_t CountBits(Bytes bytes) {
  int64_t count = 0;
  for (char c : bytes.data) count += __builtin_popcount(static_cast<uint8_t>(c));
  return count;
}

template <bool kStart, bool kEnd>
Bytes Trim(Bytes bytes, Bytes set) {
  bool has[256] = {};
  for (char c : set.data) has[static_cast<uint8_t>(c)] = true;
  Text kept = bytes.data;
  while (kStart && !kept.empty() && has[static_cast<uint8_t>(kept.front())]) kept.remove_prefix(1);
  while (kEnd && !kept.empty() && has[static_cast<uint8_t>(kept.back())]) kept.remove_suffix(1);
  return {kept};
}

Blob Overlay(Bytes bytes, Bytes inserted, int32_t start, int32_t length) {
  const Bytes before = Substring(bytes, 1, int64_t{start} - 1);
  if (int64_t{start} + length > INT32_MAX) Fail("22003", "integer out of range");
  return {Concat({before.data, inserted.data, Substring(bytes, int64_t{start} + length, INT64_MAX / 2).data})};
}

Text Utf8Text(Bytes bytes) { return kernel::CheckText(bytes.data), bytes.data; }

}  // namespace

std::string EncodeHex(Text data) {
  std::string text;
  Pace pace;
  for (unsigned char byte : data) {
    pace.Step();
    text.append({"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]});
  }
  return text;
}

Uuid ReadUuid(Text text) {
  Cursor cursor{text};
  const bool braced = cursor.Take('{');
  uint128 bits = 0;
  for (int digits = 0; digits < 32; digits++, cursor.at++) {
    if (digits > 0 && digits % 4 == 0) cursor.Take('-');
    if (HexValue(cursor.Peek()) < 0) FailSyntax("uuid", text);
    bits = bits << 4 | HexValue(cursor.Peek());
  }
  if (cursor.Rest() != (braced ? "}" : "")) FailSyntax("uuid", text);
  // DuckDB flips the top bit, so that signed order is that of the bytes.
  return {static_cast<int128>(bits ^ uint128{1} << 127)};
}

Blob ReadBytea(Text text) {
  return Blob{StartsWith(text, "\\x") ? DecodeHex(text.substr(2)) : DecodeEscape(text)};
}

void AddByteFunctions(Registry &registry) {
  AddDigests(registry);
  AddLookupHash(registry);
  registry.Add("pg_read_bytea", ReadBytea);
  registry.Add("pg_text", [](Bytes bytes) { return "\\x" + EncodeHex(bytes.data); });
  registry.Add("pg_encode", [](Bytes bytes, const Encoding &encoding) { return encoding.encode(bytes.data); });
  registry.Add("pg_decode", [](Text text, const Encoding &encoding) { return Blob{encoding.decode(text)}; });
  registry.Add("pg_substr", [](Bytes bytes, int32_t start) { return Substring(bytes, start, INT64_MAX / 2); });
  registry.Add("pg_substr", [](Bytes bytes, int32_t start, int32_t length) { return Substring(bytes, start, length); });
  registry.Add("pg_get_byte", GetByte);
  registry.Add("pg_set_byte", SetByte);
  registry.Add("pg_get_bit", GetBit);
  registry.Add("pg_set_bit", SetBit);
  registry.Add("pg_bit_count", CountBits);
  registry.Add("pg_btrim", &Trim<true, true>);
  registry.Add("pg_ltrim", &Trim<true, false>);
  registry.Add("pg_rtrim", &Trim<false, true>);
  registry.Add("pg_overlay", Overlay);
  registry.Add("pg_position",
               [](Bytes bytes, Bytes part) { return static_cast<int32_t>(Find(bytes.data, part.data) + 1); });
  registry.Add("pg_utf8_text", Utf8Text);
  registry.Add("pg_read_uuid", ReadUuid);
}

}  // namespace colonnade::pg
