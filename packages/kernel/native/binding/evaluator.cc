// Calls the functions that queries call, on constants, at once and with no database.
#include "binding/evaluator.h"

#include <deque>

#include "binding/constants.h"
#include "binding/values.h"
#include "columns/slots.h"
#include "duckdb/chunk.h"
#include "functions/groups.h"
#include "functions/size_limit.h"

namespace kernel {
namespace {

namespace pg = colonnade::pg;

// A call holds the event loop, so a short text may not grow into a long one.
constexpr uint64_t kLargestBuilt = 1 << 16;

const pg::Scalars &AllScalars() {
  static const pg::Registry &registry = *[] {
    auto *all = new pg::Registry();
    pg::AddFunctions(*all);
    pg::AddPlanningFunctions(*all);
    pg::AddZoneNames(*all);
    return all;
  }();
  return registry.scalars();
}

// How far an argument is from a parameter: the same, any number, or a narrower integer. Nothing if it does not fit.
std::optional<int> Distance(pg::Type given, pg::Type wanted) {
  auto is_integer = [](pg::Type type) { return type.id >= DUCKDB_TYPE_SMALLINT && type.id <= DUCKDB_TYPE_BIGINT; };
  if (wanted.lists > 0 || given.id == DUCKDB_TYPE_INVALID) return std::nullopt;
  if (given.id == wanted.id) return 0;
  if (wanted.id == DUCKDB_TYPE_ANY) return 3;
  if (is_integer(given) && is_integer(wanted) && given.id < wanted.id) return wanted.id - given.id;
  return std::nullopt;
}

const pg::Scalar *FindOverload(const std::string &name, const std::vector<pg::Type> &types) {
  auto named = AllScalars().find(name);
  if (named == AllScalars().end()) return nullptr;
  const pg::Scalar *best = nullptr;
  int least = INT32_MAX;
  for (const pg::Scalar &scalar : named->second) {
    std::optional<int> total = scalar.parameters.size() == types.size() ? std::optional(0) : std::nullopt;
    for (size_t at = 0; total && at < types.size(); at++) {
      auto distance = Distance(types[at], scalar.parameters[at]);
      total = distance ? std::optional(*total + *distance) : std::nullopt;
    }
    if (total && *total < least) best = &scalar, least = *total;
  }
  return best;
}

// An overload, with one row to call it on: its arguments, and then its result.
class BoundFunction {
 public:
  BoundFunction(const pg::Scalar &scalar, std::vector<pg::Type> types) : scalar_(scalar), types_(std::move(types)) {
    std::deque<pg::LogicalType> logical;
    for (size_t at = 0; at < types_.size(); at++) {
      if (scalar.parameters[at].id != DUCKDB_TYPE_ANY) types_[at] = scalar.parameters[at];
      logical.emplace_back(types_[at]);
    }
    logical.emplace_back(scalar.result);
    std::vector<duckdb_logical_type> handles(logical.begin(), logical.end());
    row_ = duckdb_create_data_chunk(handles.data(), handles.size());
    if (!row_) throw std::bad_alloc();
  }
  BoundFunction(const BoundFunction &) = delete;
  ~BoundFunction() { duckdb_destroy_data_chunk(&row_); }

  Napi::Value Call(const Napi::CallbackInfo &info) {
    duckdb_data_chunk_reset(row_);
    duckdb_data_chunk_set_size(row_, 1);
    for (size_t at = 0; at < types_.size(); at++)
      StoreConstant(types_[at], info[at], duckdb_data_chunk_get_vector(row_, at));
    duckdb_vector result = duckdb_data_chunk_get_vector(row_, types_.size());
    pg::SizeLimit limit(kLargestBuilt + 4 * TextSize());
    scalar_.run(scalar_.function.get(), row_, result);
    return LoadConstant(info.Env(), scalar_.result, result);
  }

 private:
  uint64_t TextSize() const {
    uint64_t size = 0;
    for (size_t at = 0; at < types_.size(); at++) {
      if (!types_[at].IsUnbounded()) continue;
      pg::Reader<pg::Text> text(duckdb_data_chunk_get_vector(row_, at));
      if (text.Usable(0)) size += text.Get(0).size();
    }
    return size;
  }

  const pg::Scalar &scalar_;
  std::vector<pg::Type> types_;
  duckdb_data_chunk row_;
};

Napi::Value FindFunction(const Napi::CallbackInfo &info) {
  auto types = ReadArray(info[1], [](Napi::Value name) { return TypeNamed(ReadString(name)); });
  const pg::Scalar *scalar = FindOverload(ReadString(info[0]), types);
  if (!scalar || NameOf(scalar->result).empty()) return info.Env().Undefined();
  auto bound = std::make_shared<BoundFunction>(*scalar, types);
  auto found = Napi::Object::New(info.Env());
  found["type"] = NameOf(scalar->result);
  found["call"] =
      Napi::Function::New(info.Env(), [bound](const Napi::CallbackInfo &call) { return bound->Call(call); });
  return found;
}

Napi::Value HashKeys(const Napi::CallbackInfo &info) {
  std::vector<Type> types = ReadArray(info[0], ReadType);
  const size_t rows = ReadSize(info[2]);
  SlotHasher hasher(rows);
  for (uint32_t at = 0; at < types.size(); at++)
    hasher.Add(types[at], ReadColumn(types[at], info[1].As<Napi::Array>().Get(at)));
  auto hashes = Napi::Array::New(info.Env(), rows);
  for (uint32_t row = 0; row < rows; row++) hashes.Set(row, Napi::BigInt::New(info.Env(), hasher.Hash(row)));
  return hashes;
}

}  // namespace

void ExportEvaluator(Napi::Object exports) {
  exports["findFunction"] = Napi::Function::New(exports.Env(), FindFunction);
  exports["hashKeys"] = Napi::Function::New(exports.Env(), HashKeys);
}

}  // namespace kernel
