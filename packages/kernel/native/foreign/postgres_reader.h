#pragma once

#include "foreign/row_reader.h"

namespace kernel {

// Reads the messages with which PostgreSQL answers COPY TO in binary format, and stops at the first that follows them.
class PostgresReader : public RowReader {
 public:
  // Unless it `rounds`, a `numeric` with more digits than ours is an error.
  PostgresReader(const std::vector<Type> &types, bool rounds) : RowReader(types), rounds_(rounds) {}

 protected:
  // The first has the file's header before it.
  void ReadRow(std::string_view row);

  bool started_ = false;

 private:
  size_t ReadNext(std::string_view bytes) override;
  // Takes a length and a value from the front of `bytes`.
  void ReadField(ColumnBuilder &column, std::string_view &bytes) const;
  void ReadScalar(ColumnBuilder &column, std::string_view value) const;
  void ReadArray(ColumnBuilder &column, std::string_view value) const;
  static std::string_view Take(std::string_view &bytes, size_t count);
  template <class T>
  static T Take(std::string_view &bytes);

  const bool rounds_;
};

}  // namespace kernel
