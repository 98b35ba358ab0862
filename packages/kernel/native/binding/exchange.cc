#include "binding/exchange.h"

#include "binding/main_thread.h"
#include "binding/values.h"
#include "exchange/inbox.h"
#include "exchange/links.h"
#include "exchange/pipe.h"
#include "exchange/sender.h"

namespace kernel {
namespace {

using Info = const Napi::CallbackInfo &;

struct Network {
  std::shared_ptr<MainThread> main;
  std::shared_ptr<Links> links;
  std::shared_ptr<SpillSpace> space;
  // Null once it has stopped.
  Napi::FunctionReference listener;
};

// JavaScript's reference to an object. It lets go when it is released, or else when it is collected.
using Held = std::shared_ptr<void>;

Napi::Value Hold(Napi::Env env, Held object) {
  return Napi::External<Held>::New(env, new Held(std::move(object)), [](Napi::Env, Held *held) { delete held; });
}

void Release(Info info) { info[0].As<Napi::External<Held>>().Data()->reset(); }

template <class T>
std::shared_ptr<T> Read(Napi::Value value) {
  const Held &held = *value.As<Napi::External<Held>>().Data();
  if (!held) throw SqlError("57014", "the query has ended");
  return std::static_pointer_cast<T>(held);
}

Links &LinksOf(Info info) { return *Read<Network>(info[0])->links; }
double ReadNumber(Napi::Value value) { return value.As<Napi::Number>(); }
Node ReadNode(Napi::Value node) { return {ReadString(Get(node, "name")), ReadString(Get(node, "address"))}; }

std::shared_ptr<Socket> ReadSocket(Napi::Value descriptor, Napi::Value keys) {
  auto pem = [&](const char *name) { return Get(keys, name).IsString() ? ReadString(Get(keys, name)) : ""; };
  return std::make_shared<Socket>(ReadSize(descriptor), TlsKeys{pem("trusted"), pem("cert"), pem("key")});
}

// Each promise of this file gives an error's text, or nothing: an Error costs too much for what is often no failure.
Done Settling(Info info, Napi::Promise::Deferred promise) {
  return [main = Read<Network>(info[0])->main, promise](const std::string &error) {
    main->Run([promise, error](Napi::Env env) { promise.Resolve(Napi::String::New(env, error)); });
  };
}

void Stop(void *stopped) {
  auto &network = *static_cast<Network *>(stopped);
  network.main->Close();
  network.links->Stop();
  network.listener.Reset();
}

Napi::Value OpenLinks(Info info) {
  Napi::Value options = info[0];
  std::shared_ptr<Network> network(new Network, [env = info.Env()](Network *gone) {
    if (!gone->listener.IsEmpty()) {
      napi_remove_env_cleanup_hook(env, Stop, gone);
      Stop(gone);
    }
    delete gone;
  });
  network->main = std::make_shared<MainThread>(info.Env());
  network->space.reset(new SpillSpace{ReadString(Get(options, "node")), ReadString(Get(options, "spillDirectory")),
                                      ReadNumber(Get(options, "spillLimit")), ReadNumber(Get(options, "diskReserve"))});
  auto tell = [main = network->main, weak = std::weak_ptr(network)](const char *event, uint64_t link, Node texts) {
    main->Run([=](Napi::Env env) {
      auto text = [&](const std::string &value) { return Napi::String::New(env, value); };
      if (auto network = weak.lock(); network && !network->listener.IsEmpty())
        network->listener.Call({text(event), Napi::Number::New(env, link), text(texts.name), text(texts.address)});
    });
  };
  Links::Events events{[=](uint64_t link, const Node &to) { tell("wanted", link, to); },
                       [=](uint64_t link, const std::string &hello) { tell("greeted", link, {hello, ""}); },
                       [=](uint64_t link) { tell("closed", link, {}); }};
  network->links = std::make_shared<Links>(network->space->node, events);
  network->listener = Napi::Persistent(info[1].As<Napi::Function>());
  napi_add_env_cleanup_hook(info.Env(), Stop, network.get());
  return Hold(info.Env(), network);
}

void StopLinks(Info info) {
  auto network = Read<Network>(info[0]);
  napi_remove_env_cleanup_hook(info.Env(), Stop, network.get());
  Stop(network.get());
}

void Attach(Info info) { LinksOf(info).Attach(ReadSize(info[1]), ReadSocket(info[2], info[3])); }
void Greet(Info info) { LinksOf(info).Greet(ReadSize(info[1]), ReadString(info[2])); }
void Admit(Info info) { LinksOf(info).Admit(ReadSize(info[1]), ReadString(info[2])); }
void Drop(Info info) { LinksOf(info).Drop(ReadSize(info[1]), ReadString(info[2])); }
void CloseDestination(Info info) { LinksOf(info).Close(ReadString(info[1])); }

Napi::Value Accept(Info info) {
  return Napi::Number::New(info.Env(), LinksOf(info).Accept(ReadSocket(info[1], info[2])));
}

Napi::Value CountSpilled(Info info) {
  return Napi::Number::New(info.Env(), Read<Network>(info[0])->space->used += int64_t(ReadNumber(info[1])));
}

Napi::Value OpenInbox(Info info) {
  std::map<uint64_t, size_t> senders;
  std::vector<size_t> pairs = ReadArray(info[2], ReadSize);
  for (size_t at = 0; at + 1 < pairs.size(); at += 2) senders[pairs[at]] = pairs[at + 1];
  Napi::Promise::Deferred ended(info.Env());
  auto inbox = std::make_shared<Inbox>(senders, ReadSize(info[3]), info[4].ToBoolean(), Read<Network>(info[0])->space,
                                       Settling(info, ended));
  LinksOf(info).Open(ReadString(info[1]), inbox);
  auto opened = Napi::Object::New(info.Env());
  opened["inbox"] = Hold(info.Env(), inbox);
  opened["ended"] = ended.Promise();
  return opened;
}

Napi::Value AwaitStage(Info info) {
  Napi::Promise::Deferred promise(info.Env());
  ReadInbox(info[1])->When(ReadSize(info[2]), Inbox::Stage(ReadSize(info[3])), Settling(info, promise));
  return promise.Promise();
}

Napi::Value RowsMade(Info info) {
  return Napi::Number::New(info.Env(), ReadInbox(info[0])->ProgressOf(ReadSize(info[1])).rows_made);
}

Napi::Value OpenPipe(Info info) {
  auto pipe = std::make_shared<Pipe>();
  LinksOf(info).Open(ReadString(info[1]), pipe);
  return Hold(info.Env(), pipe);
}

Napi::Value NextParcel(Info info) {
  Napi::Promise::Deferred promise(info.Env());
  Read<Pipe>(info[1])->Next([main = Read<Network>(info[0])->main, promise](const Parcel *taken) {
    main->Run([promise, parcel = taken ? std::optional(*taken) : std::nullopt](Napi::Env env) {
      if (!parcel) return promise.Resolve(env.Undefined());
      auto object = Napi::Object::New(env);
      if (parcel->batch) object["batch"] = WriteBatch(env, *parcel->batch);
      if (parcel->last) object["rowsSent"] = double(parcel->rows_sent);
      promise.Resolve(object);
    });
  });
  return promise.Promise();
}

Napi::Value OpenSender(Info info) {
  auto parts = ReadArray(Get(info[1], "parts"), [](Napi::Value nodes) { return ReadArray(nodes, ReadNode); });
  return Hold(info.Env(),
              std::make_shared<Sender>(Read<Network>(info[0])->links, ReadString(Get(info[1], "key")),
                                       ReadSize(Get(info[1], "fragment")), parts, Get(info[1], "relayed").ToBoolean()));
}

Napi::Value AwaitSender(Info info) {
  Napi::Promise::Deferred promise(info.Env());
  ReadSender(info[1])->When(Settling(info, promise));
  return promise.Promise();
}

Napi::Value SendBatch(Info info) {
  Napi::Value given = info[3];
  PackedBatch batch{ReadSize(Get(given, "rows")), ReadArray(Get(given, "nodes"), ReadSize),
                    ReadArray(Get(given, "buffers"), ReadSize), {}};
  std::string_view body = ReadBytes(Get(given, "body"));
  batch.body.Append(body.data(), body.size());
  ReadSender(info[1])->Add(ReadSize(info[2]), std::move(batch), body.size() < kBatchBytes / 2);
  return AwaitSender(info);
}

Napi::Value FinishSending(Info info) {
  ReadSender(info[1])->Finish();
  return AwaitSender(info);
}

Napi::Value SentCounts(Info info) {
  Sender::Counts counts = ReadSender(info[0])->counts();
  return WriteSizes(info.Env(), {counts.rows, counts.bytes, counts.rows_sent, counts.bytes_sent});
}

}  // namespace

std::shared_ptr<Inbox> ReadInbox(Napi::Value value) { return Read<Inbox>(value); }
std::shared_ptr<Sender> ReadSender(Napi::Value value) { return Read<Sender>(value); }

void ExportExchange(Napi::Object exports) {
  auto exchange = Napi::Object::New(exports.Env());
  using Action = std::pair<const char *, void (*)(Info)>;
  for (auto [name, action] : std::initializer_list<Action>{{"release", Release}, {"stopLinks", StopLinks}, {"attach", Attach}, {"greet", Greet},
                              {"admit", Admit}, {"drop", Drop}, {"closeDestination", CloseDestination}})
    exchange[name] = Napi::Function::New(exports.Env(), action);
  using Question = std::pair<const char *, Napi::Value (*)(Info)>;
  for (auto [name, question] :
       std::initializer_list<Question>{{"openLinks", OpenLinks}, {"accept", Accept}, {"countSpilled", CountSpilled}, {"openInbox", OpenInbox},
        {"awaitStage", AwaitStage}, {"rowsMade", RowsMade}, {"openPipe", OpenPipe}, {"nextParcel", NextParcel},
        {"openSender", OpenSender}, {"sendBatch", SendBatch}, {"finishSending", FinishSending},
        {"sentCounts", SentCounts}})
    exchange[name] = Napi::Function::New(exports.Env(), question);
  exports["exchange"] = exchange;
}

}  // namespace kernel
