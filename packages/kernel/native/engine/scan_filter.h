// Applies an input's tests to a segment's own narrow values and codes, before any column is copied for DuckDB.
#pragma once

#include <functional>

#include "engine/bindings.h"
#include "engine/kept_rows.h"
#include "engine/seen_values.h"

namespace kernel {

// One thread's. It runs first the tests that have kept fewest rows.
class ScanFilter {
 public:
  ScanFilter(const Input &input, Bindings &bindings);

  // Whether the chunk's ranges show that none of its rows is wanted.
  bool RulesOut(const Input::Chunk &chunk) const;
  // `source_of` gives a column of the rows' chunk, which is not compressed.
  void Filter(KeptRows &rows, const std::function<const Source &(size_t)> &source_of);

 private:
  struct Step {
    const Test *test;
    const KeyBitmap *keys;
    double share = 0;
    size_t rests = 0;
    // Which codes of the last dictionary pass.
    const uint8_t *dictionary = nullptr;
    std::vector<uint8_t> codes = {};
  };

  static void Apply(Step &step, const Source &source, KeptRows &rows);
  static void TestWords(Step &step, const Column &column, KeptRows &rows);
  void KeepLeading(const Source &source, KeptRows &rows) const;

  const Leading *leading_ = nullptr;
  const Cutoff *cutoff_ = nullptr;
  std::vector<Step> steps_;
  std::optional<size_t> distinct_by_;
  SeenValues seen_;
};

}  // namespace kernel
