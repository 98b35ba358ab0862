// Makes a SQL aggregate of a state class, which has `Merge(const State &)`, a method that takes a row, and one that
// gives the result. Rows with a NULL are skipped.
#pragma once

#include <new>

#include "functions/binding/registry.h"

namespace colonnade::pg {

template <auto Update, auto Finish>
struct Aggregate;

template <class State, class Result, class... Parameters, void (State::*Update)(Parameters...),
          Result (State::*Finish)() const>
struct Aggregate<Update, Finish> {
  static_assert(alignof(State) <= 8, "DuckDB aligns states to 8 bytes");
  using Loop = RowLoop<std::function<Result(Parameters...)>>;

  static void Register(Registry &registry, const char *name) {
    duckdb_aggregate_function function = duckdb_create_aggregate_function();
    duckdb_aggregate_function_set_functions(function, Size, Start, TakeRows, Combine, Finalize);
    if (!std::is_trivially_destructible_v<State>) duckdb_aggregate_function_set_destructor(function, Destroy);
    registry.AddAggregate(name, Loop::ParameterTypes(), Loop::kResult, function);
  }

 private:
  static State &Of(duckdb_aggregate_state state) { return *reinterpret_cast<State *>(state); }
  static idx_t Size(duckdb_function_info) { return sizeof(State); }
  static void Start(duckdb_function_info, duckdb_aggregate_state state) { new (state) State(); }

  template <class Work>
  static void Guarded(duckdb_function_info info, Work work) {
    try {
      work();
    } catch (...) {
      duckdb_aggregate_function_set_error(info, CurrentError());
    }
  }

  static void TakeRows(duckdb_function_info info, duckdb_data_chunk input, duckdb_aggregate_state *states) {
    auto take = [&](idx_t row, const auto &...arguments) { (Of(states[row]).*Update)(arguments...); };
    Guarded(info, [&] { Loop::Run(input, take, [](idx_t) {}); });
  }

  static void Combine(duckdb_function_info info, duckdb_aggregate_state *from, duckdb_aggregate_state *to,
                      idx_t count) {
    Guarded(info, [&] {
      for (idx_t at = 0; at < count; at++) Of(to[at]).Merge(Of(from[at]));
    });
  }

  static void Finalize(duckdb_function_info info, duckdb_aggregate_state *states, duckdb_vector output, idx_t count,
                       idx_t offset) {
    Guarded(info, [&] {
      Writer writer(output);
      for (idx_t at = 0; at < count; at++) writer.Set(offset + at, (Of(states[at]).*Finish)());
    });
  }

  static void Destroy(duckdb_aggregate_state *states, idx_t count) {
    for (idx_t at = 0; at < count; at++) Of(states[at]).~State();
  }
};

// A state of plain data travels between nodes as its bytes.
template <class State>
Blob Pack(const State &state) {
  static_assert(std::is_trivially_copyable_v<State>);
  return {std::string(reinterpret_cast<const char *>(&state), sizeof state)};
}

template <class State>
State Unpack(Bytes bytes) {
  State state;
  if (bytes.data.size() != sizeof state) Fail("22023", "the bytes are not this aggregate's state");
  std::memcpy(&state, bytes.data.data(), sizeof state);
  return state;
}

}  // namespace colonnade::pg
