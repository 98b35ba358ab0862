#include "engine/query.h"

#include "engine/types.h"

namespace kernel {

Query::Query(std::string sql, std::vector<Input> inputs, std::vector<Type> types, Partitioning partitioning)
    : sql_(std::move(sql)), inputs_(std::move(inputs)), types_(types), output_(types, std::move(partitioning)) {}

void Query::Start(duckdb_connection connection) {
  if (sql_.find('\0') != std::string::npos) throw SqlError("22021", "invalid byte sequence for encoding \"UTF8\": 0x00");
  InputScope scope(inputs_);
  if (duckdb_prepare(connection, sql_.c_str(), statement_.address()) == DuckDBError) {
    throw std::runtime_error(duckdb_prepare_error(statement_));
  }
  if (duckdb_execute_prepared_streaming(statement_, result_.address()) == DuckDBError) {
    throw std::runtime_error(duckdb_result_error(result_.address()));
  }
  CheckTypes();
}

void Query::CheckTypes() {
  // SQL cannot select no column, so a result without any has a dummy.
  if (types_.empty()) return;
  if (duckdb_column_count(result_.address()) != types_.size()) throw std::logic_error("wrong number of result columns");
  for (size_t index = 0; index < types_.size(); index++) {
    std::string found = Signature(TypeHandle(duckdb_column_logical_type(result_.address(), index)));
    std::string expected = Signature(LogicalType(types_[index]));
    if (found != expected) {
      throw std::logic_error("result column " + std::to_string(index) + " is " + found + ", not " + expected);
    }
  }
}

bool Query::FetchChunk() {
  chunk_.emplace(duckdb_fetch_chunk(result_));
  rows_taken_ = 0;
  if (*chunk_) return true;
  if (const char *error = duckdb_result_error(result_.address())) throw std::runtime_error(error);
  return false;
}

Query::Step Query::Next() {
  bool done = false;
  while (output_.ready.empty() && !done) {
    if (chunk_ && rows_taken_ < duckdb_data_chunk_get_size(*chunk_)) rows_taken_ += output_.Add(*chunk_, rows_taken_);
    else done = !FetchChunk();
  }
  if (done) output_.Flush();
  return {std::exchange(output_.ready, {}), done};
}

}  // namespace kernel
