// Memory-mapped files, as ArrayBuffers.
#pragma once

#include <napi.h>

#include <memory>

namespace kernel {

// Keeps the mapping that holds an address in place, even after it is closed. Null if there is none.
std::shared_ptr<const void> HoldMapping(const void *address);

void ExportMappings(Napi::Object exports);

}  // namespace kernel
