#include "functions/binding/registry.h"

#include <stdexcept>

#include "duckdb/function_state.h"
#include "functions/binding/call_memory.h"
#include "functions/binding/once_per_text.h"

namespace colonnade::pg {
namespace {

struct Registered {
  Scalar scalar;
  kernel::MemoryPool pool;
};

// A call is bound on its statement's own thread, and may then be computed on any.
void BindToStatement(duckdb_bind_info info) {
  duckdb_scalar_function_set_bind_data(info, const_cast<Cancellation *>(Cancellation::current), nullptr);
  duckdb_scalar_function_set_bind_data_copy(info, [](void *cancellation) { return cancellation; });
}

void StartOncePerText(duckdb_init_info info) {
  duckdb_scalar_function_init_set_state(info, new OncePerText,
                                        [](void *state) { delete static_cast<OncePerText *>(state); });
}

void Check(duckdb_state state, const std::string &name) {
  if (state != DuckDBSuccess) throw std::runtime_error("could not register the function " + name);
}

void RunForDuckDB(duckdb_function_info info, duckdb_data_chunk input, duckdb_vector output) {
  try {
    const auto &[scalar, pool] = *static_cast<const Registered *>(duckdb_scalar_function_get_extra_info(info));
    CallMemory memory(pool);
    Cancellation::Scope scope(static_cast<const Cancellation *>(duckdb_scalar_function_get_bind_data(info)));
    auto *once = static_cast<OncePerText *>(duckdb_scalar_function_get_state(info));
    if (once) once->Run(scalar, pool, input, output);
    else scalar.run(scalar.function.get(), input, output);
  } catch (...) {
    duckdb_scalar_function_set_error(info, CurrentError());
  }
}

duckdb_state AddToSet(duckdb_scalar_function_set set, const std::string &name, const Scalar &scalar,
                      kernel::MemoryPool pool) {
  duckdb_scalar_function function = duckdb_create_scalar_function();
  duckdb_scalar_function_set_name(function, name.c_str());
  for (Type parameter : scalar.parameters) duckdb_scalar_function_add_parameter(function, LogicalType(parameter));
  duckdb_scalar_function_set_return_type(function, LogicalType(scalar.result));
  duckdb_scalar_function_set_special_handling(function);
  duckdb_scalar_function_set_bind(function, BindToStatement);
  if (OncePerText::Suits(scalar)) duckdb_scalar_function_set_init(function, StartOncePerText);
  duckdb_scalar_function_set_function(function, RunForDuckDB);
  duckdb_scalar_function_set_extra_info(function, new Registered{scalar, pool},
                                        [](void *data) { delete static_cast<Registered *>(data); });
  duckdb_state state = duckdb_add_scalar_function_to_set(set, function);
  duckdb_destroy_scalar_function(&function);
  return state;
}

}  // namespace

LogicalType::LogicalType(Type type) {
  if (type.lists > 0) handle_ = duckdb_create_list_type(LogicalType({type.id, type.lists - 1}));
  else if (type.id == DUCKDB_TYPE_DECIMAL) handle_ = duckdb_create_decimal_type(type.width, type.scale);
  else handle_ = duckdb_create_logical_type(type.id);
}

const char *CurrentError() {
  try {
    throw;
  } catch (const std::bad_alloc &) {
    return "[53200] out of memory: a function needs more than the query may use";
  } catch (const std::exception &error) {
    return error.what();
  }
}

void Registry::AddScalar(const std::string &name, const std::vector<Type> &parameters, Type result,
                         decltype(Scalar::run) run, const void *function, void (*destroy)(const void *)) {
  scalars_[name].push_back({parameters, result, run, {function, destroy}});
}

void Registry::AddAggregate(const char *name, const std::vector<Type> &parameters, Type result,
                            duckdb_aggregate_function function) {
  duckdb_aggregate_function_set_name(function, name);
  for (Type parameter : parameters) duckdb_aggregate_function_add_parameter(function, LogicalType(parameter));
  duckdb_aggregate_function_set_return_type(function, LogicalType(result));
  duckdb_aggregate_function_set_special_handling(function);
  duckdb_state state = connection_ ? duckdb_register_aggregate_function(connection_, function) : DuckDBSuccess;
  duckdb_destroy_aggregate_function(&function);
  Check(state, name);
}

void Registry::Commit() {
  const kernel::MemoryPool pool(connection_);
  for (auto &[name, overloads] : scalars_) {
    duckdb_scalar_function_set set = duckdb_create_scalar_function_set(name.c_str());
    bool added = true;
    for (const Scalar &scalar : overloads) added &= AddToSet(set, name, scalar, pool) == DuckDBSuccess;
    duckdb_state state = added ? duckdb_register_scalar_function_set(connection_, set) : DuckDBError;
    duckdb_destroy_scalar_function_set(&set);
    Check(state, name);
  }
}

}  // namespace colonnade::pg
