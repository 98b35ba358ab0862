#pragma once

#include <napi.h>

namespace kernel {

void ExportSplice(Napi::Object exports);

}  // namespace kernel
