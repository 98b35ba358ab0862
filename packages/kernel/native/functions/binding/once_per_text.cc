#include "functions/binding/once_per_text.h"

#include <algorithm>
#include <chrono>
#include <deque>

#include "duckdb/chunk.h"
#include "functions/binding/call_memory.h"

namespace colonnade::pg {
namespace {

// About what it takes to look a text up and copy its result.
constexpr double kLookUpNanoseconds = 45;
constexpr int64_t kFirstRows = 1 << 12, kTrialRows = 1 << 15, kRestRows = 1 << 19;
// The most that the known results and their buffers take.
constexpr size_t kKnownBytes = 2 << 20;
// Stands for NULL, as it is not UTF-8.
constexpr std::string_view kNull = "\xff";

// Zero for a type that is not handled.
size_t WidthOf(Type type) {
  if (type.lists > 0) return 0;
  switch (type.id) {
    case DUCKDB_TYPE_BOOLEAN: return 1;
    case DUCKDB_TYPE_INTEGER:
    case DUCKDB_TYPE_DATE: return 4;
    case DUCKDB_TYPE_BIGINT:
    case DUCKDB_TYPE_TIMESTAMP:
    case DUCKDB_TYPE_TIMESTAMP_TZ: return 8;
    case DUCKDB_TYPE_VARCHAR:
    case DUCKDB_TYPE_BLOB: return sizeof(duckdb_string_t);
    default: return 0;
  }
}

// A flat vector, whose values are only bytes here.
struct Values : VectorReader {
  Values(duckdb_vector vector, Type type)
      : VectorReader(vector),
        data(static_cast<char *>(duckdb_vector_get_data(vector))),
        width(WidthOf(type)),
        strings(type.IsUnbounded()) {}

  char *At(idx_t row) const { return data + row * width; }
  std::string_view Bytes(idx_t row) const { return strings ? LoadText(row) : Text(At(row), width); }

  char *const data;
  const size_t width;
  const bool strings;
};

// The arguments after the first, if every row has the same and none is NULL.
std::optional<std::vector<std::string_view>> OtherArguments(const Scalar &scalar, duckdb_data_chunk input) {
  const idx_t rows = duckdb_data_chunk_get_size(input);
  std::vector<std::string_view> others;
  for (size_t at = 1; at < scalar.parameters.size(); at++) {
    Values values(duckdb_data_chunk_get_vector(input, at), scalar.parameters[at]);
    for (idx_t row = 0; !values.AllUsable() && row < rows; row++) {
      if (!values.Usable(row)) return std::nullopt;
    }
    if (std::memcmp(values.At(0), values.At(1), (rows - 1) * values.width) != 0) return std::nullopt;
    others.push_back(values.Bytes(0));
  }
  return others;
}

class OwnChunk {
 public:
  explicit OwnChunk(const std::vector<Type> &types) {
    std::deque<LogicalType> held(types.begin(), types.end());
    std::vector<duckdb_logical_type> handles(held.begin(), held.end());
    chunk_ = duckdb_create_data_chunk(handles.data(), handles.size());
    if (!chunk_) throw std::bad_alloc();
  }
  OwnChunk(const OwnChunk &) = delete;
  ~OwnChunk() { duckdb_destroy_data_chunk(&chunk_); }
  operator duckdb_data_chunk() const { return chunk_; }

 private:
  duckdb_data_chunk chunk_;
};

void CopyRows(const Scalar &scalar, duckdb_data_chunk from, const std::vector<idx_t> &rows, duckdb_data_chunk to) {
  duckdb_data_chunk_reset(to);
  for (size_t at = 0; at < scalar.parameters.size(); at++) {
    duckdb_vector vector = duckdb_data_chunk_get_vector(to, at);
    Values source(duckdb_data_chunk_get_vector(from, at), scalar.parameters[at]), target(vector, scalar.parameters[at]);
    for (size_t index = 0; index < rows.size(); index++) {
      if (source.Usable(rows[index])) std::memcpy(target.At(index), source.At(rows[index]), source.width);
      else WriteNull(vector, index);
    }
  }
  duckdb_data_chunk_set_size(to, rows.size());
}

}  // namespace

struct OncePerText::Memory {
  Memory(const Scalar &scalar, std::unique_ptr<SpareMemory> granted)
      : room(std::move(granted)), arguments(scalar.parameters), results({scalar.result}) {}

  std::unique_ptr<SpareMemory> room;
  KnownResults known;
  std::vector<std::string> others;
  OwnChunk arguments, results;
  std::vector<idx_t> entry_of_row, new_rows;
};

bool OncePerText::Suits(const Scalar &scalar) {
  const std::vector<Type> &parameters = scalar.parameters;
  return !parameters.empty() && parameters[0].id == DUCKDB_TYPE_VARCHAR && WidthOf(scalar.result) > 0 &&
         std::all_of(parameters.begin(), parameters.end(), WidthOf);
}

OncePerText::OncePerText() : resting_(kFirstRows) {}
OncePerText::~OncePerText() = default;

void OncePerText::Run(const Scalar &scalar, kernel::MemoryPool pool, duckdb_data_chunk input, duckdb_vector output) {
  const idx_t rows = duckdb_data_chunk_get_size(input);
  if (rows == 0) return;
  if (resting_ > 0 || row_nanoseconds_ < kLookUpNanoseconds) return RunEveryRow(scalar, input, output);
  if (!memory_) {
    auto room = std::make_unique<SpareMemory>(pool, kKnownBytes);
    if (!room->granted()) return RunEveryRow(scalar, input, output);
    memory_ = std::make_unique<Memory>(scalar, std::move(room));
  }
  try {
    computed_ += RunNewTexts(scalar, input, output);
  } catch (...) {
    // Its new entries have no results.
    memory_.reset();
    throw;
  }
  if ((tried_ += rows) < kTrialRows) return;
  // A text that is computed as well as looked up is also copied.
  if ((tried_ - computed_) * row_nanoseconds_ < (tried_ + computed_) * kLookUpNanoseconds) {
    resting_ = kRestRows;
    memory_.reset();
  }
  tried_ = computed_ = 0;
}

// The least time is the one that no other work interrupted.
void OncePerText::RunEveryRow(const Scalar &scalar, duckdb_data_chunk input, duckdb_vector output) {
  const idx_t rows = duckdb_data_chunk_get_size(input);
  const auto started = std::chrono::steady_clock::now();
  scalar.run(scalar.function.get(), input, output);
  const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - started;
  row_nanoseconds_ = std::min(row_nanoseconds_, taken.count() / rows);
  resting_ -= rows;
}

size_t OncePerText::RunNewTexts(const Scalar &scalar, duckdb_data_chunk input, duckdb_vector output) {
  const idx_t rows = duckdb_data_chunk_get_size(input);
  const auto others = OtherArguments(scalar, input);
  if (!others) {
    scalar.run(scalar.function.get(), input, output);
    return rows;
  }
  auto &[room, known, last_others, arguments, results, entry_of_row, new_rows] = *memory_;
  if (!known.HasRoom(rows) || !std::equal(others->begin(), others->end(), last_others.begin(), last_others.end())) {
    known.Clear();
    last_others.assign(others->begin(), others->end());
  }

  const size_t first_new = known.size();
  const Values texts(duckdb_data_chunk_get_vector(input, 0), scalar.parameters[0]);
  entry_of_row.resize(rows);
  new_rows.clear();
  for (idx_t row = 0; row < rows; row++) {
    entry_of_row[row] = known.Find(texts.Usable(row) ? texts.Bytes(row) : kNull);
    if (known.size() > first_new + new_rows.size()) new_rows.push_back(row);
  }

  if (!new_rows.empty()) {
    CopyRows(scalar, input, new_rows, arguments);
    duckdb_data_chunk_reset(results);
    duckdb_vector vector = duckdb_data_chunk_get_vector(results, 0);
    scalar.run(scalar.function.get(), arguments, vector);
    const Values computed(vector, scalar.result);
    for (size_t index = 0; index < new_rows.size(); index++) {
      if (computed.Usable(index)) known[first_new + index].result = computed.Bytes(index);
    }
  }

  const Values target(output, scalar.result);
  Writer writer(output);
  for (idx_t row = 0; row < rows; row++) {
    const std::optional<std::string_view> &result = known[entry_of_row[row]].result;
    if (target.strings || !result) writer.Set(row, result);
    else std::memcpy(target.At(row), result->data(), target.width);
  }
  known.Keep(first_new);
  return new_rows.size();
}

}  // namespace colonnade::pg
