#pragma once

#include "columns/builder.h"
#include "postgres/copy_format.h"

namespace kernel {

// Splits the data of COPY FROM, cut anywhere, into columns of text. It does not check that the text is UTF-8.
class CopyReader {
 public:
  CopyReader(CopyFormat format, std::vector<std::string> names, bool header);

  // Gives the rows that these bytes complete.
  PackedBatch Read(std::string_view bytes, bool last);

 private:
  // Moves `scanned_` to the end of the line, and gives that line ending; nothing if more bytes are needed.
  std::string_view FindLineEnding(bool last);
  void ReadLine(std::string_view line);
  // Each appends a field's bytes to `out`, and gives the number of bytes of `rest` that it spans.
  size_t ReadTextField(std::string_view rest, Buffer &out) const;
  size_t ReadCsvField(std::string_view rest, Buffer &out) const;
  [[noreturn]] void Fail(const std::string &problem) const;

  const CopyFormat format_;
  const std::vector<std::string> names_;
  const bool header_;
  BatchBuilder rows_;
  Buffer field_;
  std::string pending_;
  size_t scanned_ = 0;
  bool quoted_ = false;
  bool ended_ = false;
  size_t line_ = 1;
  // That of the first line, which all must share.
  std::string ending_;
};

}  // namespace kernel
