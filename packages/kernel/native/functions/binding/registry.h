// Makes SQL functions of plain C++ ones. A NULL argument gives NULL, unless its parameter is optional.
#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "functions/binding/vectors.h"

namespace colonnade::pg {

// The message of the exception in flight, in the form that carries a SQLSTATE.
const char *CurrentError();

class LogicalType {
 public:
  explicit LogicalType(Type type);
  LogicalType(const LogicalType &) = delete;
  ~LogicalType() { duckdb_destroy_logical_type(&handle_); }
  operator duckdb_logical_type() const { return handle_; }

 private:
  duckdb_logical_type handle_;
};

template <class Signature>
struct RowLoop;

template <class Result, class... Parameters>
struct RowLoop<std::function<Result(Parameters...)>> {
  static constexpr Type kResult = kType<Result>;
  // Whether one row can take long.
  static constexpr bool kUnbounded = (kResult.IsUnbounded() || ... || kType<std::decay_t<Parameters>>.IsUnbounded());
  static std::vector<Type> ParameterTypes() { return {kType<std::decay_t<Parameters>>...}; }

  // Calls `use(row, arguments...)` for the rows that have all their arguments, and `skip(row)` for the rest.
  template <class Use, class Skip>
  static void Run(duckdb_data_chunk input, Use use, Skip skip) {
    Run(input, use, skip, std::index_sequence_for<Parameters...>());
  }

 private:
  template <class Use, class Skip, size_t... At>
  static void Run(duckdb_data_chunk input, Use use, Skip skip, std::index_sequence<At...>) {
    std::tuple<Reader<std::decay_t<Parameters>>...> readers(duckdb_data_chunk_get_vector(input, At)...);
    const bool all = (std::get<At>(readers).AllUsable() && ...);
    const Cancellation *cancellation = kUnbounded ? Cancellation::current : nullptr;
    for (idx_t row = 0, rows = duckdb_data_chunk_get_size(input); row < rows; row++) {
      if (cancellation) cancellation->Check();
      if (all || (std::get<At>(readers).Usable(row) && ...)) use(row, std::get<At>(readers).Get(row)...);
      else skip(row);
    }
  }
};

template <class Function>
using RowLoopOf = RowLoop<decltype(std::function(std::declval<Function>()))>;

// One overload of a scalar function. DuckDB calls it for columns, and the evaluator for constants.
struct Scalar {
  std::vector<Type> parameters;
  Type result;
  void (*run)(const void *function, duckdb_data_chunk input, duckdb_vector output);
  std::shared_ptr<const void> function;
};

using Scalars = std::map<std::string, std::vector<Scalar>>;

class Registry {
 public:
  // Without a connection, it only collects the scalar functions.
  explicit Registry(duckdb_connection connection = nullptr) : connection_(connection) {}

  // Functions of one name are overloads. A lambda is inlined into its loop, so the cheapest functions are lambdas.
  template <class Function>
  void Add(const std::string &name, Function function, Type result = RowLoopOf<Function>::kResult) {
    AddScalar(name, RowLoopOf<Function>::ParameterTypes(), result, Run<Function>, new Function(function),
              [](const void *data) { delete static_cast<const Function *>(data); });
  }

  // Adds `name_WIDTH_SCALE` for every decimal type. `make(scale, zero)` gives the function for the storage of `zero`.
  template <class Make>
  void AddForDecimals(const std::string &name, int narrowest, Make make) {
    for (int scale = 0; scale <= 38; scale++) {
      std::string suffix = "_" + std::to_string(scale);
      if (narrowest <= 18 && scale <= 18)
        Add(name + "_18" + suffix, make(scale, int64_t{}), {DUCKDB_TYPE_DECIMAL, 0, 18, scale});
      Add(name + "_38" + suffix, make(scale, int128{}), {DUCKDB_TYPE_DECIMAL, 0, 38, scale});
    }
  }

  // Takes a function whose callbacks are set.
  void AddAggregate(const char *name, const std::vector<Type> &parameters, Type result,
                    duckdb_aggregate_function function);

  // Registers the scalar functions.
  void Commit();

  const Scalars &scalars() const { return scalars_; }

 private:
  template <class Function>
  static void Run(const void *data, duckdb_data_chunk input, duckdb_vector output) {
    const Function function = *static_cast<const Function *>(data);
    Writer writer(output);
    RowLoopOf<Function>::Run(
        input, [&](idx_t row, const auto &...arguments) { writer.Set(row, function(arguments...)); },
        [&](idx_t row) { writer.Set(row, std::nullopt); });
  }

  void AddScalar(const std::string &name, const std::vector<Type> &parameters, Type result, decltype(Scalar::run) run,
                 const void *function, void (*destroy)(const void *));

  duckdb_connection connection_;
  Scalars scalars_;
};

}  // namespace colonnade::pg
