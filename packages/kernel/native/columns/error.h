#pragma once

#include <stdexcept>
#include <string>

namespace kernel {

// An error that reaches the user with this SQLSTATE.
inline std::runtime_error SqlError(const char *sqlstate, const std::string &message) {
  return std::runtime_error(std::string("[") + sqlstate + "] " + message);
}

}  // namespace kernel
