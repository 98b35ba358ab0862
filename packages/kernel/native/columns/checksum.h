#pragma once

#include <cstddef>

// From zlib, which Node exports to addons.
extern "C" unsigned long crc32_z(unsigned long crc, const char *bytes, size_t size);
