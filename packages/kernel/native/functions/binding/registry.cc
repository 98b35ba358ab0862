#include "functions/binding/registry.h"

#include <stdexcept>

namespace colonnade::pg {
namespace {

class LogicalType {
 public:
  explicit LogicalType(Type type) {
    if (type.lists > 0) handle_ = duckdb_create_list_type(LogicalType({type.id, type.lists - 1}));
    else if (type.id == DUCKDB_TYPE_DECIMAL) handle_ = duckdb_create_decimal_type(type.width, type.scale);
    else handle_ = duckdb_create_logical_type(type.id);
  }
  LogicalType(const LogicalType &) = delete;
  ~LogicalType() { duckdb_destroy_logical_type(&handle_); }
  operator duckdb_logical_type() const { return handle_; }

 private:
  duckdb_logical_type handle_;
};

// A call is bound on its statement's own thread, and may then be computed on any.
void BindToStatement(duckdb_bind_info info) {
  duckdb_scalar_function_set_bind_data(info, const_cast<Cancellation *>(Cancellation::current), nullptr);
  duckdb_scalar_function_set_bind_data_copy(info, [](void *cancellation) { return cancellation; });
}

void Check(duckdb_state state, const std::string &name) {
  if (state != DuckDBSuccess) throw std::runtime_error("could not register the function " + name);
}

}  // namespace

const char *CurrentError() {
  try {
    throw;
  } catch (const std::bad_alloc &) {
    return "[53200] out of memory";
  } catch (const std::exception &error) {
    return error.what();
  }
}

Registry::~Registry() {
  for (auto &entry : sets_) duckdb_destroy_scalar_function_set(&entry.second);
}

void Registry::AddScalar(const std::string &name, const std::vector<Type> &parameters, Type result,
                         duckdb_scalar_function_t run, void *data, duckdb_delete_callback_t destroy) {
  duckdb_scalar_function function = duckdb_create_scalar_function();
  duckdb_scalar_function_set_name(function, name.c_str());
  for (Type parameter : parameters) duckdb_scalar_function_add_parameter(function, LogicalType(parameter));
  duckdb_scalar_function_set_return_type(function, LogicalType(result));
  duckdb_scalar_function_set_special_handling(function);
  duckdb_scalar_function_set_bind(function, BindToStatement);
  duckdb_scalar_function_set_function(function, run);
  duckdb_scalar_function_set_extra_info(function, data, destroy);
  duckdb_scalar_function_set &set = sets_[name];
  if (!set) set = duckdb_create_scalar_function_set(name.c_str());
  duckdb_state state = duckdb_add_scalar_function_to_set(set, function);
  duckdb_destroy_scalar_function(&function);
  Check(state, name);
}

void Registry::AddAggregate(const char *name, const std::vector<Type> &parameters, Type result,
                            duckdb_aggregate_function function) {
  duckdb_aggregate_function_set_name(function, name);
  for (Type parameter : parameters) duckdb_aggregate_function_add_parameter(function, LogicalType(parameter));
  duckdb_aggregate_function_set_return_type(function, LogicalType(result));
  duckdb_aggregate_function_set_special_handling(function);
  duckdb_state state = duckdb_register_aggregate_function(connection_, function);
  duckdb_destroy_aggregate_function(&function);
  Check(state, name);
}

void Registry::Commit() {
  for (auto &[name, set] : sets_) Check(duckdb_register_scalar_function_set(connection_, set), name);
}

}  // namespace colonnade::pg
