#include "binding/constants.h"

#include <cinttypes>
#include <cstdio>

#include "functions/numbers/special.h"
#include "functions/text/characters.h"

namespace kernel {
namespace {

namespace pg = colonnade::pg;

constexpr std::pair<duckdb_type, pg::Text> kNames[] = {
    {DUCKDB_TYPE_BOOLEAN, "BOOLEAN"},   {DUCKDB_TYPE_SMALLINT, "SMALLINT"},   {DUCKDB_TYPE_INTEGER, "INTEGER"},
    {DUCKDB_TYPE_BIGINT, "BIGINT"},     {DUCKDB_TYPE_FLOAT, "REAL"},          {DUCKDB_TYPE_DOUBLE, "DOUBLE"},
    {DUCKDB_TYPE_HUGEINT, "HUGEINT"},   {DUCKDB_TYPE_VARCHAR, "VARCHAR"},     {DUCKDB_TYPE_BLOB, "BLOB"},
    {DUCKDB_TYPE_UUID, "UUID"},         {DUCKDB_TYPE_DATE, "DATE"},           {DUCKDB_TYPE_TIME, "TIME"},
    {DUCKDB_TYPE_INTERVAL, "INTERVAL"}, {DUCKDB_TYPE_TIMESTAMP, "TIMESTAMP"}, {DUCKDB_TYPE_TIMESTAMP_TZ, "TIMESTAMPTZ"},
};

// DuckDB flips a UUID's top bit.
constexpr pg::uint128 kTopBit = pg::uint128{1} << 127;

// The bytes of a type that is held as a whole number, or 0.
size_t IntegerWidth(pg::Type type) {
  switch (type.id) {
    case DUCKDB_TYPE_SMALLINT: return 2;
    case DUCKDB_TYPE_INTEGER:
    case DUCKDB_TYPE_DATE: return 4;
    case DUCKDB_TYPE_BIGINT:
    case DUCKDB_TYPE_TIME:
    case DUCKDB_TYPE_TIMESTAMP:
    case DUCKDB_TYPE_TIMESTAMP_TZ: return 8;
    case DUCKDB_TYPE_DECIMAL: return type.width <= 4 ? 2 : type.width <= 9 ? 4 : type.width <= 18 ? 8 : 16;
    default: return 0;
  }
}

pg::int128 WholeNumber(Napi::Value value) {
  uint64_t words[2] = {};
  size_t count = 2;
  int negative = 0;
  value.As<Napi::BigInt>().ToWords(&negative, &count, words);
  if (count > 2) pg::Fail("22003", "value overflows numeric format");
  pg::uint128 magnitude = pg::uint128{words[1]} << 64 | words[0];
  return negative ? -magnitude : magnitude;
}

Napi::Value BigIntOf(Napi::Env env, pg::int128 value) {
  if (value == int64_t(value)) return Napi::BigInt::New(env, int64_t(value));
  const uint64_t words[] = {uint64_t(pg::Magnitude(value)), uint64_t(pg::Magnitude(value) >> 64)};
  return Napi::BigInt::New(env, value < 0, 2, words);
}

std::string BytesOfHex(pg::Text hex) {
  std::string bytes;
  for (size_t at = 0; at + 1 < hex.size(); at += hex[at] == '-' ? 1 : 2) {
    if (hex[at] != '-') bytes += char(pg::HexValue(hex[at]) * 16 + pg::HexValue(hex[at + 1]));
  }
  return bytes;
}

void AppendHex(std::string &hex, uint8_t byte) {
  (hex += "0123456789abcdef"[byte >> 4]) += "0123456789abcdef"[byte & 15];
}

template <class T>
T Load(duckdb_vector vector, idx_t row) {
  return pg::Reader<T>(vector).Get(row);
}

void StoreText(duckdb_type id, const std::string &text, pg::Writer writer) {
  switch (id) {
    case DUCKDB_TYPE_BLOB: return writer.Set(0, BytesOfHex(text));
    case DUCKDB_TYPE_HUGEINT: return writer.Set(0, pg::ReadNumeric(text));
    case DUCKDB_TYPE_UUID: {
      pg::uint128 bits = 0;
      for (uint8_t byte : BytesOfHex(text)) bits = bits << 8 | byte;
      return writer.Set(0, bits ^ kTopBit);
    }
    case DUCKDB_TYPE_INTERVAL: {
      pg::Interval interval{};
      std::sscanf(text.c_str(), "%" SCNd32 " %" SCNd32 " %" SCNd64, &interval.months, &interval.days, &interval.micros);
      return writer.Set(0, interval);
    }
    default: return writer.Set(0, text);
  }
}

std::string LoadText(duckdb_type id, duckdb_vector vector, idx_t row) {
  std::string text;
  switch (id) {
    case DUCKDB_TYPE_HUGEINT: return pg::ToString(pg::NumberOf(Load<pg::Numeric>(vector, row)));
    case DUCKDB_TYPE_BLOB:
      for (uint8_t byte : Load<pg::Text>(vector, row)) AppendHex(text, byte);
      return text;
    case DUCKDB_TYPE_UUID: {
      const pg::uint128 bits = Load<pg::uint128>(vector, row) ^ kTopBit;
      for (int at = 0; at < 16; at++)
        AppendHex(text.append(at >= 4 && at <= 10 && at % 2 == 0, '-'), bits >> (120 - 8 * at));
      return text;
    }
    case DUCKDB_TYPE_INTERVAL: {
      auto [months, days, micros] = Load<pg::Interval>(vector, row);
      return pg::Concat({std::to_string(months), " ", std::to_string(days), " ", std::to_string(micros)});
    }
    default: return std::string(Load<pg::Text>(vector, row));
  }
}

}  // namespace

pg::Type TypeNamed(const std::string &name) {
  for (auto [id, known] : kNames) {
    if (name == known) return {id};
  }
  pg::Type decimal{DUCKDB_TYPE_DECIMAL};
  if (name.back() == ')' && std::sscanf(name.c_str(), "DECIMAL(%d,%d)", &decimal.width, &decimal.scale) == 2)
    return decimal;
  return {DUCKDB_TYPE_INVALID};
}

std::string NameOf(pg::Type type) {
  if (type.lists > 0) return NameOf({type.id, type.lists - 1}) + "[]";
  for (auto [id, name] : kNames) {
    if (id == type.id) return std::string(name);
  }
  if (type.id != DUCKDB_TYPE_DECIMAL) return "";
  return pg::Concat({"DECIMAL(", std::to_string(type.width), ",", std::to_string(type.scale), ")"});
}

void StoreConstant(pg::Type type, Napi::Value value, duckdb_vector vector) {
  pg::Writer writer(vector);
  if (value.IsNull()) return writer.Set(0, std::nullopt);
  if (size_t width = IntegerWidth(type)) {
    const pg::int128 number = WholeNumber(value);
    return void(std::memcpy(duckdb_vector_get_data(vector), &number, width));
  }
  switch (type.id) {
    case DUCKDB_TYPE_BOOLEAN: return writer.Set(0, value.As<Napi::Boolean>().Value());
    case DUCKDB_TYPE_FLOAT: return writer.Set(0, value.As<Napi::Number>().FloatValue());
    case DUCKDB_TYPE_DOUBLE: return writer.Set(0, value.As<Napi::Number>().DoubleValue());
    default: return StoreText(type.id, value.As<Napi::String>(), writer);
  }
}

Napi::Value LoadConstant(Napi::Env env, pg::Type type, duckdb_vector vector, idx_t row) {
  if (!pg::VectorReader(vector).Usable(row)) return env.Null();
  if (type.lists > 0) {
    auto [offset, length] = Load<duckdb_list_entry>(vector, row);
    auto list = Napi::Array::New(env, length);
    for (uint32_t at = 0; at < length; at++)
      list.Set(at, LoadConstant(env, {type.id, type.lists - 1}, duckdb_list_vector_get_child(vector), offset + at));
    return list;
  }
  switch (IntegerWidth(type)) {
    case 2: return BigIntOf(env, Load<int16_t>(vector, row));
    case 4: return BigIntOf(env, Load<int32_t>(vector, row));
    case 8: return BigIntOf(env, Load<int64_t>(vector, row));
    case 16: return BigIntOf(env, Load<pg::int128>(vector, row));
  }
  switch (type.id) {
    case DUCKDB_TYPE_BOOLEAN: return Napi::Boolean::New(env, Load<bool>(vector, row));
    case DUCKDB_TYPE_FLOAT: return Napi::Number::New(env, Load<float>(vector, row));
    case DUCKDB_TYPE_DOUBLE: return Napi::Number::New(env, Load<double>(vector, row));
    default: return Napi::String::New(env, LoadText(type.id, vector, row));
  }
}

}  // namespace kernel
