#include "binding/evaluator.h"
#include "binding/exchange.h"
#include "binding/exports.h"
#include "binding/foreign.h"
#include "binding/mapping.h"
#include "binding/postgres.h"
#include "binding/splice.h"

static Napi::Object Initialize(Napi::Env, Napi::Object exports) {
  kernel::ExportBatches(exports);
  kernel::ExportEngine(exports);
  kernel::ExportEvaluator(exports);
  kernel::ExportExchange(exports);
  kernel::ExportForeign(exports);
  kernel::ExportMappings(exports);
  kernel::ExportPostgres(exports);
  kernel::ExportSegments(exports);
  kernel::ExportSplice(exports);
  return exports;
}

NODE_API_MODULE(kernel, Initialize)
