#pragma once

#include <napi.h>

namespace kernel {

void ExportBatches(Napi::Object exports);
void ExportEngine(Napi::Object exports);
void ExportSegments(Napi::Object exports);

}  // namespace kernel
