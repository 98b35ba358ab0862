#pragma once

#include <napi.h>

namespace kernel {

void ExportEvaluator(Napi::Object exports);

}  // namespace kernel
