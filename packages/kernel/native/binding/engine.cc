// DuckDB's database and connections, for JavaScript.
#include <malloc.h>

#include "binding/exchange.h"
#include "binding/exports.h"
#include "binding/values.h"
#include "binding/worker.h"
#include "columns/cancellation.h"
#include "duckdb/memory_pool.h"
#include "duckdb/profile.h"
#include "engine/database.h"
#include "engine/pick.h"
#include "engine/query.h"
#include "exchange/sender.h"

namespace kernel {
namespace {

using Database = std::shared_ptr<DatabaseHandle>;

Database &ReadDatabase(Napi::Value value) { return *value.As<Napi::External<Database>>().Data(); }

Napi::Value Open(const Napi::CallbackInfo &info) {
  Settings settings = ReadArray(info[0], [](Napi::Value setting) {
    return std::pair(ReadString(Get(setting, "name")), ReadString(Get(setting, "value")));
  });
  return RunInPool(info[0].As<Napi::Object>(), [settings]() -> Outcome {
    return [database = OpenDatabase(settings)](Napi::Env env) {
      return Napi::External<Database>::New(env, new Database(database), [](Napi::Env, Database *held) { delete held; });
    };
  });
}

void Close(const Napi::CallbackInfo &info) { ReadDatabase(info[0]).reset(); }

Napi::Value Trim(const Napi::CallbackInfo &info) {
  return RunInPool(Napi::Object::New(info.Env()), []() -> Outcome {
    malloc_trim(0);
    return [](Napi::Env env) { return env.Undefined(); };
  });
}

// Ends the process after some milliseconds with an exit status, whatever its threads are doing by then.
void ExitWithin(const Napi::CallbackInfo &info) {
  std::thread([wait = std::chrono::milliseconds(ReadSize(info[0])), status = int(ReadSize(info[1]))] {
    std::this_thread::sleep_for(wait);
    std::_Exit(status);
  }).detach();
}

PathValues ReadPath(Napi::Value value) {
  PathValues path;
  if (std::string takes = ReadString(Get(value, "takes")); takes != "any") path.only = takes;
  Type type{Kind::Bytea};
  if (Napi::Value holds = Get(value, "holds"); holds.IsNumber()) {
    path.holds = Holds(ReadSize(holds));
    type.kind = path.holds == Holds::Integers ? Kind::Bigint : Kind::Text;
  } else {
    path.keys = ReadArray(Get(value, "keys"), ReadString);
  }
  Napi::Value from = Get(value, "from");
  if (from.IsArray()) path.from = Constant{ReadColumn(type, from.As<Napi::Array>().Get(0u))};
  else if (IsCompressed(from)) path.from = ReadCompressed(type, from);
  else path.from = ReadColumn(type, from);
  return path;
}

Source ReadSource(Type type, Napi::Value value) {
  if (value.IsUndefined()) return {};
  if (value.IsNumber()) return Counter{int64_t(ReadSize(value))};
  if (value.IsArray()) return Constant{ReadColumn(type, value.As<Napi::Array>().Get(0u))};
  if (Get(value, "from").IsObject()) return ReadPath(value);
  if (!IsCompressed(value)) return ReadColumn(type, value);
  // What is cached is held for the whole query, which then reads it as it would a file.
  CompressedColumn compressed = ReadCompressed(type, value);
  size_t allowance = 0;
  if (std::optional<Column> ready = DecompressWithin(compressed, allowance)) return std::move(*ready);
  return compressed;
}

std::vector<Run> ReadRuns(Napi::Value selection, uint32_t rows) {
  if (!selection.IsArray()) return {{0, rows}};
  std::vector<size_t> edges = ReadArray(selection, ReadSize);
  std::vector<Run> runs;
  for (size_t index = 0; index + 1 < edges.size(); index += 2) {
    bool valid =
        (index == 0 || edges[index - 1] <= edges[index]) && edges[index] < edges[index + 1] && edges[index + 1] <= rows;
    if (!valid) throw std::logic_error("a selection is out of order or out of bounds");
    runs.push_back({uint32_t(edges[index]), uint32_t(edges[index + 1])});
  }
  return runs;
}

std::vector<uint32_t> ReadBitmap(Napi::Value selection, uint32_t rows) {
  if (!selection.IsTypedArray()) return {};
  auto words = selection.As<Napi::Uint32Array>();
  if (words.ElementLength() != (rows + 31) / 32) throw std::logic_error("a selection does not have a bit for each row");
  return {words.Data(), words.Data() + words.ElementLength()};
}

int64_t ReadBigint(Napi::Value value) {
  bool exact;
  int64_t number = value.As<Napi::BigInt>().Int64Value(&exact);
  if (!exact) throw std::logic_error("a test's number is out of range");
  return number;
}

Test ReadTest(Napi::Value value) {
  Test test{ReadSize(Get(value, "column")), 0, 0, {}, {}, {}, Get(value, "mayFail").ToBoolean()};
  if (Napi::Value set = Get(value, "keySet"); set.IsNumber()) {
    test.key_set = ReadSize(set);
  } else if (Napi::Value words = Get(value, "words"); words.IsArray()) {
    test.words = ReadArray(words, ReadString);
    if (test.words.empty()) throw std::logic_error("a test has no words");
    std::sort(test.words.begin(), test.words.end());
  } else {
    test.low = ReadBigint(Get(value, "low"));
    test.high = ReadBigint(Get(value, "high"));
    if (Napi::Value list = Get(value, "numbers"); list.IsArray()) test.numbers = ReadArray(list, ReadBigint);
  }
  return test;
}

Range ReadRange(Napi::Value value) {
  return {ReadSize(Get(value, "column")), ReadBigint(Get(value, "low")), ReadBigint(Get(value, "high"))};
}

Leading ReadLeading(Napi::Value value) {
  Leading leading{ReadSize(Get(value, "column")), ReadSize(Get(value, "cutoff")), ReadSize(Get(value, "count")),
                  Get(value, "descending").ToBoolean(), Get(value, "nullsFirst").ToBoolean()};
  if (leading.count == 0) throw std::logic_error("no row leads");
  return leading;
}

Input ReadInput(Napi::Value value) {
  Input input{ReadArray(Get(value, "types"), ReadType), {}, ReadArray(Get(value, "tests"), ReadTest), {}, {}};
  if (Napi::Value merging = Get(value, "merging"); merging.IsObject()) {
    input.merging = {ReadArray(Get(merging, "keys"), ReadSize), ReadArray(Get(merging, "sums"), ReadSize)};
  }
  if (Napi::Value column = Get(value, "distinctBy"); column.IsNumber()) input.distinct_by = ReadSize(column);
  if (Napi::Value leading = Get(value, "leading"); leading.IsObject()) input.leading = ReadLeading(leading);
  if (Napi::Value incoming = Get(value, "incoming"); incoming.IsObject())
    input.incoming = {ReadInbox(Get(incoming, "inbox")), ReadSize(Get(incoming, "fragment"))};
  input.chunks = ReadArray(Get(value, "chunks"), [&](Napi::Value source) {
    Napi::Value selection = Get(source, "selection");
    uint32_t rows = ReadSize(Get(source, "rows"));
    Input::Chunk chunk{ReadRuns(selection, rows), {}, ReadBitmap(selection, rows)};
    if (Napi::Value ranges = Get(source, "ranges"); ranges.IsArray()) chunk.ranges = ReadArray(ranges, ReadRange);
    auto columns = Get(source, "columns").As<Napi::Array>();
    for (Type type : input.types) chunk.columns.push_back(ReadSource(type, columns.Get(chunk.columns.size())));
    return chunk;
  });
  return input;
}

Napi::Value PickRows(const Napi::CallbackInfo &info) {
  std::optional<PackedBatch> batch = Pick(ReadInput(info[0]), ReadArray(info[1], ReadSize));
  return batch ? WriteBatch(info.Env(), *batch) : info.Env().Undefined();
}

std::shared_ptr<Query> ReadQuery(Napi::Value query, bool shrunk) {
  Partitioning partitioning{ReadArray(Get(query, "keys"), ReadSize), ReadArray(Get(query, "parts"), ReadSize)};
  return std::make_shared<Query>(ReadString(Get(query, "sql")), ReadArray(Get(query, "inputs"), ReadInput),
                                 ReadArray(Get(query, "output"), ReadType), std::move(partitioning),
                                 shrunk);
}

Napi::Value WriteStep(Napi::Env env, Query::Step &step) {
  auto object = Napi::Object::New(env);
  object["done"] = step.done;
  object["batches"] = WriteArray(env, step.batches, [&](PartBatch &ready) {
    Napi::Object batch = WriteBatch(env, ready.batch);
    batch["part"] = double(ready.part);
    return batch;
  });
  return object;
}

// A DuckDB connection with a thread of its own. It can run another query only after one that ran to its end.
class Connection : public Napi::ObjectWrap<Connection> {
 public:
  explicit Connection(const Napi::CallbackInfo &info)
      : ObjectWrap(info), connection_(Connect(*ReadDatabase(info[0]))), worker_(info.Env()) {
    napi_add_env_cleanup_hook(info.Env(), HaltAtCleanup, this);
  }

  ~Connection() override {
    Halt();
    napi_remove_env_cleanup_hook(Env(), HaltAtCleanup, this);
  }

  static Napi::Function Define(Napi::Env env) {
    return DefineClass(
        env, "Connection",
        {InstanceMethod<&Connection::Start>("start"), InstanceMethod<&Connection::Fetch>("fetch"),
         InstanceMethod<&Connection::Interrupt>("interrupt"), InstanceMethod<&Connection::Disconnect>("disconnect"),
         InstanceMethod<&Connection::Stop>("stop"), InstanceMethod<&Connection::Thread>("thread"),
         InstanceMethod<&Connection::Profile>("profile"), InstanceMethod<&Connection::Retire>("retire"),
         InstanceMethod<&Connection::MemoryUsed>("memoryUsed")});
  }

 private:
  Napi::Value Start(const Napi::CallbackInfo &info) {
    Napi::Value to = Get(info[0], "sender");
    std::shared_ptr<Sender> sender = to.IsUndefined() ? nullptr : ReadSender(to);
    return worker_.Run(info.Env(), [this, sender, query = ReadQuery(info[0], sender && sender->LeavesNode())] {
      query_ = query;
      Cancellation::Scope scope(&cancellation_);
      query_->Start(connection_, statements_);
      return sender ? SendAll(*sender) : Step();
    });
  }

  // JavaScript sees none of the rows, and only one step.
  Outcome SendAll(Sender &sender) {
    for (bool done = false; !done;) {
      sender.AwaitRoom(cancellation_);
      Query::Step step = query_->Next();
      done = step.done;
      for (auto &[part, batch] : step.batches) sender.Add(part, std::move(batch), done);
    }
    query_.reset();
    return [](Napi::Env env) {
      Query::Step last{{}, true};
      return WriteStep(env, last);
    };
  }

  Napi::Value Fetch(const Napi::CallbackInfo &info) {
    return worker_.Run(info.Env(), [this] { return Step(); });
  }

  Outcome Step() {
    auto step = std::make_shared<Query::Step>(query_->Next());
    if (step->done) query_.reset();
    return [step](Napi::Env env) { return WriteStep(env, *step); };
  }

  Napi::Value Thread(const Napi::CallbackInfo &info) { return Napi::Number::New(info.Env(), worker_.ThreadId()); }

  Napi::Value Profile(const Napi::CallbackInfo &info) {
    return worker_.Run(info.Env(), [this]() -> Outcome {
      return [json = ProfileOf(connection_)](Napi::Env env) { return Napi::String::New(env, json); };
    });
  }

  Napi::Value MemoryUsed(const Napi::CallbackInfo &info) {
    return Napi::Number::New(info.Env(), MemoryPool(connection_).Used());
  }

  void Interrupt(const Napi::CallbackInfo &) { InterruptQuery(); }

  void InterruptQuery() {
    cancellation_.Request();
    std::lock_guard lock(mutex_);
    duckdb_interrupt(connection_);
  }

  Napi::Value Disconnect(const Napi::CallbackInfo &info) {
    return worker_.Run(info.Env(), [this]() -> Outcome {
      EndQuery();
      return [](Napi::Env env) { return env.Undefined(); };
    });
  }

  void EndQuery() {
    InterruptQuery();
    if (query_) query_->Close();
    std::unique_lock lock(mutex_);
    duckdb_connection connection = std::exchange(*connection_.address(), nullptr);
    lock.unlock();
    duckdb_disconnect(&connection);
    query_.reset();
  }

  Napi::Value Retire(const Napi::CallbackInfo &info) { return worker_.Retire(info.This().As<Napi::Object>()); }

  void Stop(const Napi::CallbackInfo &) { Halt(); }

  static void HaltAtCleanup(void *connection) { static_cast<Connection *>(connection)->Halt(); }

  void Halt() {
    worker_.Stop([this] { InterruptQuery(); });
    EndQuery();
  }

  Cancellation cancellation_;
  std::mutex mutex_;
  ConnectionHandle connection_;
  Statements statements_;
  std::shared_ptr<Query> query_;
  Worker worker_;
};

}  // namespace

void ExportEngine(Napi::Object exports) {
  exports["open"] = Napi::Function::New(exports.Env(), Open);
  exports["close"] = Napi::Function::New(exports.Env(), Close);
  exports["trim"] = Napi::Function::New(exports.Env(), Trim);
  exports["exitWithin"] = Napi::Function::New(exports.Env(), ExitWithin);
  exports["pick"] = Napi::Function::New(exports.Env(), PickRows);
  exports["Connection"] = Connection::Define(exports.Env());
}

}  // namespace kernel
