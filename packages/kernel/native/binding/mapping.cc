#include "binding/mapping.h"

#include <sys/mman.h>

#include <cstring>
#include <map>

#include "columns/error.h"

namespace kernel {
namespace {

struct Mapping {
  size_t size;
  std::shared_ptr<const void> pages;
  // A closed mapping's address can be taken again before its ArrayBuffer is collected.
  uint64_t serial;
};

// The mappings that JavaScript can still read, by descending address.
thread_local std::map<const char *, Mapping, std::greater<>> open_mappings;
thread_local uint64_t last_serial = 0;

Napi::Value Map(const Napi::CallbackInfo &info) {
  size_t size = info[1].As<Napi::Number>().Int64Value();
  void *address = mmap(nullptr, size, PROT_READ, MAP_SHARED, info[0].As<Napi::Number>().Int32Value(), 0);
  if (address == MAP_FAILED) throw SqlError("58030", std::string("could not map a file: ") + std::strerror(errno));
  std::shared_ptr<const void> pages(address, [size](void *start) { munmap(start, size); });
  open_mappings[static_cast<char *>(address)] = {size, pages, ++last_serial};
  return Napi::ArrayBuffer::New(info.Env(), address, size, [serial = last_serial](Napi::Env, void *start) {
    auto found = open_mappings.find(static_cast<char *>(start));
    if (found != open_mappings.end() && found->second.serial == serial) open_mappings.erase(found);
  });
}

void Unmap(const Napi::CallbackInfo &info) {
  auto buffer = info[0].As<Napi::ArrayBuffer>();
  if (buffer.IsDetached()) return;
  open_mappings.erase(static_cast<char *>(buffer.Data()));
  buffer.Detach();
}

}  // namespace

std::shared_ptr<const void> HoldMapping(const void *address) {
  auto *byte = static_cast<const char *>(address);
  auto found = open_mappings.lower_bound(byte);
  return found != open_mappings.end() && byte < found->first + found->second.size ? found->second.pages : nullptr;
}

void ExportMappings(Napi::Object exports) {
  exports["map"] = Napi::Function::New(exports.Env(), Map);
  exports["unmap"] = Napi::Function::New(exports.Env(), Unmap);
}

}  // namespace kernel
