#pragma once

#include <map>

#include "columns/builder.h"
#include "duckdb/result.h"

namespace kernel {

// A row's part is parts[the slot of its keys]. With no parts, every row is in part 0.
struct Partitioning {
  std::vector<size_t> keys;
  std::vector<size_t> parts;
};

struct PartBatch {
  size_t part;
  PackedBatch batch;
};

// Collects a result into batches, a series for each part.
class Output {
 public:
  Output(std::vector<Type> types, Partitioning partitioning, bool shrunk);

  // Takes some of the rows from `start` on, and returns how many: all, unless they would make too large a batch.
  size_t Add(const Rows &rows, size_t start);
  void Flush();

  std::vector<PartBatch> ready;

 private:
  struct Part {
    BatchBuilder builder;
    std::vector<Cell> cells;
  };

  size_t RowsThatFit(const Rows &rows, size_t start) const;
  void Scatter();
  void Emit(size_t part, BatchBuilder &builder);

  std::vector<Type> types_;
  Partitioning partitioning_;
  bool shrunk_;
  BatchBuilder staged_;
  std::map<size_t, Part> parts_;
  std::vector<Part *> part_of_slot_;
};

}  // namespace kernel
