#pragma once

#include <cmath>
#include <string>

#include "segment/sketch.h"

namespace kernel {

// What a segment records of one column, gathered from its plain arrays.
struct Summary {
  // For each batch, its least and greatest value as text (docs/formats.md), or neither.
  std::vector<std::vector<std::string>> ranges;
  // Over all batches. The least is above the greatest if there is no such value.
  double least_finite = INFINITY;
  double greatest_finite = -INFINITY;
  // The bytes that the widest integer or decimal needs.
  size_t width = 1;
  Sketch sketch;

  void Add(Type type, const Column &batch);
};

}  // namespace kernel
