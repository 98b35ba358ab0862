#include "binding/mapping.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "binding/background.h"
#include "binding/pages.h"
#include "columns/checksum.h"

namespace kernel {
namespace {

// What can be verified by itself. No page is larger.
constexpr size_t kBlockBytes = 1 << 16;

struct Mapping {
  std::shared_ptr<const Pages> pages;
  // A closed mapping's address can be taken again before its ArrayBuffer is collected.
  uint64_t serial;
};

// The mappings that JavaScript can still read, by descending address.
thread_local std::map<const char *, Mapping, std::greater<>> open_mappings;
thread_local uint64_t last_serial = 0;

Napi::Value Map(const Napi::CallbackInfo &info) {
  size_t size = info[1].As<Napi::Number>().Int64Value();
  auto pages = std::make_shared<Pages>(info[0].As<Napi::Number>().Int32Value(), size);
  open_mappings[pages->start] = {pages, ++last_serial};
  return Napi::ArrayBuffer::New(info.Env(), pages->start, pages->size, [serial = last_serial](Napi::Env, void *start) {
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

std::shared_ptr<const Pages> ReadPages(Napi::Value buffer) {
  return open_mappings.at(static_cast<char *>(buffer.As<Napi::ArrayBuffer>().Data())).pages;
}

Napi::Value IsLost(const Napi::CallbackInfo &info) { return Napi::Boolean::New(info.Env(), ReadPages(info[0])->lost); }

uint32_t SumAfter(uint32_t before, const Pages &pages, size_t block) {
  return crc32_z(before, pages.start + block * kBlockBytes, std::min(kBlockBytes, pages.size - block * kBlockBytes));
}

// The CRC-32 of all the bytes before each block, and lastly that of the whole file.
Napi::Value SumBlocks(const Napi::CallbackInfo &info) {
  return RunInPool(info[0].As<Napi::Object>(), [pages = ReadPages(info[0])]() -> Outcome {
    std::vector<uint32_t> sums{0};
    for (size_t block = 0; block * kBlockBytes < pages->size; block++)
      sums.push_back(SumAfter(sums[block], *pages, block));
    return [sums](Napi::Env env) {
      auto array = Napi::Uint32Array::New(env, sums.size());
      std::copy(sums.begin(), sums.end(), array.Data());
      return array;
    };
  });
}

// For each block, whether any of it is in memory.
std::vector<bool> ResidentBlocks(const Pages &pages) {
  const size_t page_bytes = sysconf(_SC_PAGESIZE);
  std::vector<unsigned char> resident((pages.size + page_bytes - 1) / page_bytes);
  if (mincore(pages.start, pages.size, resident.data()) != 0) throw std::bad_alloc();
  std::vector<bool> blocks((pages.size + kBlockBytes - 1) / kBlockBytes);
  for (size_t page = 0; page < resident.size(); page++) {
    if (resident[page] & 1) blocks[page * page_bytes / kBlockBytes] = true;
  }
  return blocks;
}

// Whether the blocks still have the sums that SumBlocks gave: all of them, or else those that are in memory.
Napi::Value BlocksMatch(const Napi::CallbackInfo &info) {
  auto array = info[1].As<Napi::Uint32Array>();
  std::vector<uint32_t> sums(array.Data(), array.Data() + array.ElementLength());
  bool all = info[2].ToBoolean();
  return RunInPool(info[0].As<Napi::Object>(), [pages = ReadPages(info[0]), sums, all]() -> Outcome {
    std::vector<bool> resident = ResidentBlocks(*pages);
    bool match = true;
    for (size_t block = 0; match && block < resident.size(); block++) {
      if (all || resident[block]) match = SumAfter(sums.at(block), *pages, block) == sums.at(block + 1);
    }
    return [match](Napi::Env env) { return Napi::Boolean::New(env, match); };
  });
}

}  // namespace

std::shared_ptr<const void> HoldMapping(const void *address) {
  auto *byte = static_cast<const char *>(address);
  auto found = open_mappings.lower_bound(byte);
  if (found == open_mappings.end() || byte >= found->first + found->second.pages->size) return nullptr;
  return found->second.pages;
}

void ExportMappings(Napi::Object exports) {
  exports["map"] = Napi::Function::New(exports.Env(), Map);
  exports["unmap"] = Napi::Function::New(exports.Env(), Unmap);
  exports["isLost"] = Napi::Function::New(exports.Env(), IsLost);
  exports["sumBlocks"] = Napi::Function::New(exports.Env(), SumBlocks);
  exports["blocksMatch"] = Napi::Function::New(exports.Env(), BlocksMatch);
}

}  // namespace kernel
