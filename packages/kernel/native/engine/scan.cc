#include "engine/scan.h"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <thread>

#include "columns/cancellation.h"
#include "engine/path_values.h"
#include "engine/scan_aggregation.h"
#include "engine/scan_filter.h"
#include "engine/to_vector.h"
#include "engine/types.h"
#include "exchange/inbox.h"

namespace kernel {
namespace {

// A thread takes this many rows at a time. An input no larger is read by one thread, and so in order.
constexpr size_t kMorselRows = 1 << 16;
// For an input whose size is not yet known.
constexpr size_t kAllThreads = 1 << 12;
// So many waits in a row for a batch, each of 20 ms, show that an exchange has more readers than it needs.
constexpr int kIdleWaits = 10;

// Goes up whenever any scan takes some rows.
std::atomic<uint64_t> scans_at_work{0};

struct BoundScan {
  Bindings *bindings;
  size_t index;
  const Cancellation *cancellation;
  std::thread::id own_thread = std::this_thread::get_id();

  const Input &input() const { return bindings->inputs.at(index); }
};

// The rows of some runs from `start` up to `end`. `start` is in `*run`.
struct Morsel {
  const Input::Chunk *chunk = nullptr;
  const Run *run = nullptr;
  size_t start = 0;
  size_t end = 0;

  // Calls `visit(from, to)` for each stretch of rows before `limit`, and moves past them.
  template <class Visit>
  void Advance(size_t limit, Visit visit) {
    while (start < std::min(limit, end)) {
      size_t to = std::min({limit, end, size_t{run->end}});
      visit(start, to);
      start = to == run->end && to < end ? (++run)->start : to;
    }
  }
};

struct SharedScan {
  std::vector<Morsel> morsels;
  std::atomic<size_t> next{0};
  // Those that have begun, and have not left the rest to the others.
  std::atomic<size_t> readers{0};

  // The last may not.
  bool Leave() {
    for (size_t count = readers; count > 1;) {
      if (readers.compare_exchange_weak(count, count - 1)) return true;
    }
    return false;
  }
};

struct ThreadScan {
  struct Projected {
    size_t position;
    VectorWriter writer;
  };
  explicit ThreadScan(const Input &input) : types(input.types), aggregation(input) {}

  const std::vector<Type> &types;
  std::vector<Projected> columns;
  std::optional<ScanFilter> scan_filter;
  ScanAggregation aggregation;
  const Input::Chunk *chunk = nullptr;
  std::map<size_t, Source> made;  // by position, each when it is first needed, and for the rows that are kept by then
  KeptRows rows;
  size_t end = 0, written = 0;
  bool has_left = false;
  // The batch of an exchange that is being read, and if it was spilled, what keeps it in memory.
  Input::Chunk received;
  std::shared_ptr<const void> loaded;

  const Source &SourceOf(size_t position) {
    auto *compressed = std::get_if<CompressedColumn>(&chunk->columns[position]);
    auto *path = std::get_if<PathValues>(&chunk->columns[position]);
    if (!compressed && !path) return chunk->columns[position];
    if (made.count(position) == 0) {
      Column column = path ? ComputePath(*path, types[position], rows, end) : Decompress(*compressed);
      made[position] = std::move(column);
    }
    return made[position];
  }

  void Take(Morsel morsel) {
    chunk = morsel.chunk;
    made.clear();
    end = morsel.end;
    written = 0;
    rows.Reset(morsel.start, morsel.end);
    if (scan_filter->RulesOut(*chunk)) return rows.KeepNone();
    if (morsel.run->end < morsel.end) rows.KeepStretches([&](auto keep) { morsel.Advance(morsel.end, keep); });
    if (const uint32_t *bits = chunk->bitmap.data(); !chunk->bitmap.empty()) {
      rows.Keep([bits](size_t row) { return bits[row / 32] >> row % 32 & 1; });
    }
    auto source_of = [this](size_t position) -> const Source & { return SourceOf(position); };
    scan_filter->Filter(rows, source_of);
    aggregation.Merge(rows, source_of);
  }

  void Take(Inbox::Received batch) {
    received = {{{0, uint32_t(batch.rows)}}, {batch.columns.begin(), batch.columns.end()}};
    loaded = std::move(batch.loaded);
    Take(Morsel{&received, received.runs.data(), 0, batch.rows});
  }

  void Write(duckdb_data_chunk output) {
    size_t count = std::min(kVectorRows, rows.count() - written);
    const uint32_t *positions = rows.Positions();
    for (size_t index = 0; index < columns.size(); index++) {
      auto &[position, writer] = columns[index];
      duckdb_vector vector = duckdb_data_chunk_get_vector(output, index);
      if (const Source *totals = aggregation.Totals(position)) {
        writer.Write(*totals, false, nullptr, written, count, vector);
        continue;
      }
      const Source &source = SourceOf(position);
      bool lasting = &source == &chunk->columns[position] && !loaded;
      writer.Write(source, lasting, positions ? positions + written : nullptr, rows.start() + written, count, vector);
    }
    written += count;
    duckdb_data_chunk_set_size(output, count);
  }
};

struct RowCount {
  size_t rows;
  bool exact;
};

RowCount CountOf(const Input &input) {
  if (!input.incoming) return {input.RowCount(), true};
  Inbox::Progress progress = input.incoming->inbox->ProgressOf(input.incoming->fragment);
  return {size_t(progress.rows), progress.complete};
}

template <class T>
void Delete(void *data) {
  delete static_cast<T *>(data);
}

void Bind(duckdb_bind_info info) {
  size_t index = duckdb_get_int64(Handle<duckdb_value, duckdb_destroy_value>(duckdb_bind_get_parameter(info, 0)));
  Bindings *bindings = Bindings::current;
  if (!bindings || index >= bindings->inputs.size()) return duckdb_bind_set_error(info, "no such input");
  const Input &input = bindings->inputs[index];
  for (size_t position = 0; position < input.types.size(); position++) {
    duckdb_bind_add_result_column(info, ("c" + std::to_string(position)).c_str(), LogicalType(input.types[position]));
  }
  if (input.incoming) input.incoming->inbox->AddScan();
  auto [rows, exact] = CountOf(input);
  duckdb_bind_set_cardinality(info, rows, exact);
  duckdb_bind_set_bind_data(info, new BoundScan{bindings, index, Cancellation::current}, Delete<BoundScan>);
}

void StartScan(duckdb_init_info info) {
  auto &input = static_cast<BoundScan *>(duckdb_init_get_bind_data(info))->input();
  auto *scan = new SharedScan;
  duckdb_init_set_init_data(info, scan, Delete<SharedScan>);
  for (const Input::Chunk &chunk : input.chunks) {
    if (chunk.runs.empty()) continue;
    for (Morsel rest{&chunk, chunk.runs.data(), chunk.runs.front().start, chunk.runs.back().end};
         rest.start < rest.end;) {
      Morsel &morsel = scan->morsels.emplace_back(rest);
      rest.Advance(rest.start + kMorselRows, [&](size_t, size_t to) { morsel.end = to; });
    }
  }
  if (input.leading) {
    auto rank = [&](const Morsel &morsel) { return FirstRankIn(*morsel.chunk, *input.leading); };
    std::stable_sort(scan->morsels.begin(), scan->morsels.end(), [&](auto &a, auto &b) { return rank(a) < rank(b); });
  }
  auto [rows, exact] = CountOf(input);
  duckdb_init_set_max_threads(info, exact ? std::max<size_t>(1, (rows + kMorselRows - 1) / kMorselRows) : kAllThreads);
}

void StartThread(duckdb_init_info info) {
  auto &input = static_cast<BoundScan *>(duckdb_init_get_bind_data(info))->input();
  auto *scan = new ThreadScan(input);
  duckdb_init_set_init_data(info, scan, Delete<ThreadScan>);
  for (size_t index = 0; index < duckdb_init_get_column_count(info); index++) {
    size_t position = duckdb_init_get_column_index(info, index);
    // Past the end is DuckDB's virtual column, which it asks for when it needs only the count.
    if (position < input.types.size()) scan->columns.push_back({position, VectorWriter(input.types[position])});
  }
}

// Gives the number of an exchange's next batch, once that has come. DuckDB cannot put a scan aside, so a shared thread
// that is idle while other scans have work ends its part in this one instead, and is given nothing.
std::optional<size_t> ClaimBatch(SharedScan &shared, const BoundScan &bound) {
  const auto &incoming = *bound.input().incoming;
  bool is_shared = std::this_thread::get_id() != bound.own_thread;
  uint64_t work_before = scans_at_work;
  for (int waits = 0;;) {
    size_t next = shared.next;
    if (!incoming.inbox->Await(incoming.fragment, next)) waits++;
    else if (shared.next.compare_exchange_strong(next, next + 1)) return next;
    bound.cancellation->Check();
    if (is_shared && waits >= kIdleWaits && scans_at_work != work_before && shared.Leave()) return std::nullopt;
  }
}

void Produce(duckdb_function_info info, duckdb_data_chunk output) {
  auto &shared = *static_cast<SharedScan *>(duckdb_function_get_init_data(info));
  auto &scan = *static_cast<ThreadScan *>(duckdb_function_get_local_init_data(info));
  auto &bound = *static_cast<BoundScan *>(duckdb_function_get_bind_data(info));
  // Only now have the joins above surely hashed their keys.
  if (!scan.scan_filter) {
    scan.scan_filter.emplace(bound.input(), *bound.bindings);
    shared.readers++;
  }
  while (scan.written == scan.rows.count()) {
    // If no row passes the tests, this loop reads the whole input.
    bound.cancellation->Check();
    if (const auto &incoming = bound.input().incoming) {
      auto next = scan.has_left ? std::nullopt : ClaimBatch(shared, bound);
      scan.has_left = !next;
      auto batch = next ? incoming->inbox->Read(incoming->fragment, *next, scan.types) : std::nullopt;
      if (!batch) return duckdb_data_chunk_set_size(output, 0);
      scan.Take(std::move(*batch));
    } else {
      size_t next = shared.next++;
      if (next >= shared.morsels.size()) return duckdb_data_chunk_set_size(output, 0);
      scan.Take(shared.morsels[next]);
    }
    scans_at_work.fetch_add(1, std::memory_order_relaxed);
  }
  scan.Write(output);
}

}  // namespace

void RegisterScan(duckdb_connection connection) {
  Handle<duckdb_table_function, duckdb_destroy_table_function> function(duckdb_create_table_function());
  duckdb_table_function_set_name(function, "colonnade_input");
  duckdb_table_function_add_parameter(function, LogicalType({Kind::Bigint}));
  duckdb_table_function_set_bind(function, Bind);
  duckdb_table_function_set_init(function, StartScan);
  duckdb_table_function_set_local_init(function, StartThread);
  duckdb_table_function_set_function(function, Produce);
  duckdb_table_function_supports_projection_pushdown(function, true);
  if (duckdb_register_table_function(connection, function) == DuckDBError) {
    throw std::runtime_error("could not register colonnade_input");
  }
}

}  // namespace kernel
