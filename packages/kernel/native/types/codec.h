// A type that is held as bytes, which the rest of the kernel stores, orders and hashes without knowing what they mean.
#pragma once

#include <memory>

#include "columns/type.h"
#include "functions/values.h"

namespace colonnade::pg {

class Registry;

// Used from any thread. Text and binary forms come from outside, and must be checked.
struct Codec {
  virtual ~Codec() = default;
  // From and to PostgreSQL's text.
  virtual std::string Read(Text text) const = 0;
  virtual std::string Write(Text stored) const = 0;
  // From and to PostgreSQL's binary form, which by default is the text.
  virtual std::string Receive(Text binary) const { return Read(binary); }
  virtual std::string Send(Text stored) const { return Write(stored); }
  // Bytes that order and hash as the value does. Rows are placed by their hash, so it may never change.
  virtual std::string Key(Text stored) const { return std::string(stored); }
};

// A constant of this type, in a type's own file, registers it.
struct TypeRegistration {
  using Make = std::unique_ptr<Codec> (*)(Text parameters);
  TypeRegistration(const char *name, Make make, void (*add_functions)(Registry &));
};

// Numbers the codec `name[:parameters]`, from 1, for the life of the process.
uint16_t CodecNumber(Text specification);

// Null if it has none. Strings have no precision or scale, so those two hold its number.
const Codec *CodecOf(kernel::Type type);

void AddRegisteredTypes(Registry &registry);

}  // namespace colonnade::pg
