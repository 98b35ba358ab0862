#pragma once

#include <napi.h>

namespace kernel {

void ExportPostgres(Napi::Object exports);

}  // namespace kernel
