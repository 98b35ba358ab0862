#include "engine/types.h"

namespace kernel {

TypeHandle LogicalType(Type type) {
  // By Kind.
  static constexpr duckdb_type kIds[] = {
      DUCKDB_TYPE_BOOLEAN,   DUCKDB_TYPE_SMALLINT,     DUCKDB_TYPE_INTEGER,  DUCKDB_TYPE_BIGINT,
      DUCKDB_TYPE_FLOAT,     DUCKDB_TYPE_DOUBLE,       DUCKDB_TYPE_DECIMAL,  DUCKDB_TYPE_HUGEINT,
      DUCKDB_TYPE_VARCHAR,   DUCKDB_TYPE_BLOB,         DUCKDB_TYPE_DATE,     DUCKDB_TYPE_TIME,
      DUCKDB_TYPE_TIMESTAMP, DUCKDB_TYPE_TIMESTAMP_TZ, DUCKDB_TYPE_INTERVAL, DUCKDB_TYPE_UUID,
  };
  if (type.array) return duckdb_create_list_type(LogicalType(type.Element()));
  if (type.kind == Kind::Decimal) return duckdb_create_decimal_type(type.precision, type.scale);
  return duckdb_create_logical_type(kIds[size_t(type.kind)]);
}

std::string Signature(duckdb_logical_type type) {
  switch (duckdb_type id = duckdb_get_type_id(type)) {
    case DUCKDB_TYPE_LIST: return Signature(TypeHandle(duckdb_list_type_child_type(type))) + "[]";
    case DUCKDB_TYPE_DECIMAL:
      return "decimal(" + std::to_string(duckdb_decimal_width(type)) + "," +
             std::to_string(duckdb_decimal_scale(type)) + ")";
    default: return "DuckDB type " + std::to_string(id);
  }
}

}  // namespace kernel
