#include "binding/exports.h"
#include "binding/mapping.h"

static Napi::Object Initialize(Napi::Env, Napi::Object exports) {
  kernel::ExportBatches(exports);
  kernel::ExportEngine(exports);
  kernel::ExportMappings(exports);
  kernel::ExportSegments(exports);
  return exports;
}

NODE_API_MODULE(kernel, Initialize)
