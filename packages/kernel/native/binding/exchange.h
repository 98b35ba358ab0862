// Links between nodes, and the two ends of an exchange, for JavaScript.
#pragma once

#include <napi.h>

#include <memory>

namespace kernel {

class Inbox;
class Sender;

std::shared_ptr<Inbox> ReadInbox(Napi::Value value);
std::shared_ptr<Sender> ReadSender(Napi::Value value);

void ExportExchange(Napi::Object exports);

}  // namespace kernel
