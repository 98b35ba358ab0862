#include "engine/database.h"

#include <stdexcept>

#include "duckdb/spill_checksums.h"
#include "engine/collect_key.h"
#include "engine/cutoff.h"
#include "engine/in_slots.h"
#include "engine/scan.h"
#include "functions/functions.h"

namespace kernel {

std::shared_ptr<DatabaseHandle> OpenDatabase(const Settings &settings) {
  ChecksumSpills();
  Handle<duckdb_config, duckdb_destroy_config> config;
  duckdb_create_config(config.address());
  for (auto &[name, value] : settings) {
    if (duckdb_set_config(config, name.c_str(), value.c_str()) == DuckDBError) {
      throw std::runtime_error("DuckDB refused " + name + " = " + value);
    }
  }
  auto database = std::make_shared<DatabaseHandle>();
  char *error = nullptr;
  if (duckdb_open_ext(nullptr, database->address(), config, &error) == DuckDBError) {
    throw std::runtime_error(std::unique_ptr<char, void (*)(void *)>(error, duckdb_free).get());
  }
  ConnectionHandle connection(Connect(*database));
  RegisterScan(connection);
  RegisterCollectKey(connection);
  RegisterLeading(connection);
  RegisterInSlots(connection);
  colonnade::RegisterFunctions(connection);
  return database;
}

duckdb_connection Connect(duckdb_database database) {
  duckdb_connection connection;
  if (duckdb_connect(database, &connection) == DuckDBError) throw std::runtime_error("could not connect to DuckDB");
  return connection;
}

}  // namespace kernel
