// The first C API streams only prepared statements, which it binds twice, so results use the second.
// This file alone calls it, and assumes that both have the same handles for a connection and for a vector.
#include "duckdb/result.h"

#include "columns/error.h"

extern "C" {

struct duckdb_v2_str {
  const char *ptr;
  idx_t len;
};

// Each returns 0, or an error code. Every `void *` is a handle.
int duckdb_v2_parse_sql(duckdb_connection connection, const char *sql, void **iterator, void **error);
int duckdb_v2_statement_iterator_next(void *iterator, void **statement, void **error);
int duckdb_v2_statement_iterator_destroy(void **iterator);
int duckdb_v2_statement_execute(duckdb_connection connection, void *statement, const duckdb_v2_str *parameter_names,
                                void *const *parameter_values, idx_t parameter_count, void **result, void **error);
int duckdb_v2_sql_statement_destroy(void **statement);
int duckdb_v2_result_fetch_chunk(void *result, void **chunk, void **error);
int duckdb_v2_result_destroy(void **result);
int duckdb_v2_data_chunk_get_size(void *chunk, idx_t *size, void **error);
int duckdb_v2_data_chunk_get_vector_count(void *chunk, idx_t *count, void **error);
int duckdb_v2_data_chunk_get_vector(void *chunk, idx_t index, duckdb_vector *vector, void **error);
int duckdb_v2_data_chunk_destroy(void **chunk);
int duckdb_v2_vector_flatten(duckdb_vector vector, void **error);
int duckdb_v2_error_info_get_text(void *error, duckdb_v2_str *text);
int duckdb_v2_error_info_destroy(void **error);
}

namespace kernel {
namespace {

// Of SQL text. Its tree takes some tens of times as much.
constexpr size_t kLongestKept = 1 << 13, kMostKeptBytes = 1 << 17;

template <class Function, class... Arguments>
void Call(Function function, Arguments... arguments) {
  void *error = nullptr;
  if (function(arguments..., &error) == 0) return;
  duckdb_v2_str text{"", 0};
  duckdb_v2_error_info_get_text(error, &text);
  std::string message(text.ptr, text.len);
  duckdb_v2_error_info_destroy(&error);
  throw std::runtime_error(message);
}

// Calls a function whose result is a handle, which may be null.
template <class Function, class... Arguments>
std::shared_ptr<void> Create(int (*destroy)(void **), Function function, Arguments... arguments) {
  void *handle = nullptr;
  Call(function, arguments..., &handle);
  return {handle, [destroy](void *owned) { destroy(&owned); }};
}

}  // namespace

std::shared_ptr<void> Statements::Parse(duckdb_connection connection, const std::string &sql) {
  if (auto known = parsed_.find(sql); known != parsed_.end()) return known->second;
  if (sql.find('\0') != sql.npos) throw SqlError("22021", "invalid byte sequence for encoding \"UTF8\": 0x00");
  auto statements = Create(duckdb_v2_statement_iterator_destroy, duckdb_v2_parse_sql, connection, sql.c_str());
  auto next = [&] {
    return Create(duckdb_v2_sql_statement_destroy, duckdb_v2_statement_iterator_next, statements.get());
  };
  auto statement = next();
  if (!statement || next()) throw std::logic_error("the kernel runs exactly one statement");
  if (sql.size() > kLongestKept) return statement;
  if (bytes_ > kMostKeptBytes) *this = {};
  bytes_ += sql.size();
  return parsed_[sql] = statement;
}

Result::Result(duckdb_connection connection, const std::shared_ptr<void> &statement) {
  result_ =
      Create(duckdb_v2_result_destroy, duckdb_v2_statement_execute, connection, statement.get(), nullptr, nullptr, 0);
}

Rows Result::Fetch() {
  chunk_ = Create(duckdb_v2_data_chunk_destroy, duckdb_v2_result_fetch_chunk, result_.get());
  if (!chunk_) return {};
  idx_t count, columns;
  Call(duckdb_v2_data_chunk_get_size, chunk_.get(), &count);
  Call(duckdb_v2_data_chunk_get_vector_count, chunk_.get(), &columns);
  Rows rows{count, std::vector<duckdb_vector>(columns)};
  for (idx_t index = 0; index < columns; index++) {
    Call(duckdb_v2_data_chunk_get_vector, chunk_.get(), index, &rows.vectors[index]);
    Call(duckdb_v2_vector_flatten, rows.vectors[index]);
  }
  return rows;
}

}  // namespace kernel
