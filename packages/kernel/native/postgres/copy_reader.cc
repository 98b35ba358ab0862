#include "postgres/copy_reader.h"

#include <charconv>

namespace kernel {
namespace {

constexpr size_t kMaxLineBytes = 64 << 20;

// Reads what follows a backslash, and gives its length.
size_t ReadEscape(std::string_view rest, Buffer &out) {
  const bool hex = rest[0] == 'x';
  const std::string_view digits = rest.substr(hex, hex ? 2 : 3);
  unsigned code = 0;
  auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), code, hex ? 16 : 8);
  if (error == std::errc()) {
    out.Push<uint8_t>(code);
    return end - rest.data();
  }
  const size_t letter = kControlLetters.find(rest[0]);
  out.Push(letter == kControlLetters.npos ? rest[0] : kControls[letter]);
  return 1;
}

}  // namespace

CopyReader::CopyReader(CopyFormat format, std::vector<std::string> names, bool header)
    : format_(std::move(format)),
      names_(std::move(names)),
      header_(header),
      rows_(std::vector<Type>(names_.size(), {Kind::Text})) {}

PackedBatch CopyReader::Read(std::string_view bytes, bool last) {
  if (!ended_) pending_ += bytes;
  size_t start = 0;
  while (!ended_ && start < pending_.size()) {
    const std::string_view ending = FindLineEnding(last);
    if (scanned_ - start > kMaxLineBytes) throw SqlError("54000", "a line of COPY data can have at most 64 MB");
    if (ending.empty() && !last) break;
    if (ending_.empty()) ending_ = ending;
    // psql ends what it sends with a marker of its own making, whatever the file's line endings.
    const std::string_view line = std::string_view(pending_).substr(start, scanned_ - start);
    if (!ending.empty() && ending != ending_ && line != kEndMarker) {
      Fail(std::string(format_.csv ? "unquoted " : "literal ") + (ending == "\n" ? "newline" : "carriage return") +
           " found in data");
    }
    ReadLine(line);
    line_++;
    start = scanned_ += ending.size();
  }
  pending_.erase(0, start);
  scanned_ -= start;
  return rows_.Finish();
}

std::string_view CopyReader::FindLineEnding(bool last) {
  const std::string_view data = pending_;
  const bool csv = format_.csv;
  const char quote = format_.quote, escape = csv ? format_.escape : '\\';
  size_t at = scanned_;
  // Each step may look at the next byte too. A string has a zero after its last.
  const size_t end = data.size() - (last || data.back() == '\n' ? 0 : 1);
  for (; at < end; at++) {
    const char c = data[at], next = data.data()[at + 1];
    if (c == escape && (!csv || (quoted_ && escape != quote && (next == quote || next == escape)))) at++;
    else if (csv && c == quote) quoted_ = !quoted_;
    else if (!quoted_ && (c == '\n' || c == '\r')) return data.substr(scanned_ = at, c == '\r' && next == '\n' ? 2 : 1);
  }
  scanned_ = std::min(at, data.size());
  return {};
}

void CopyReader::ReadLine(std::string_view line) {
  ended_ = line == kEndMarker;
  if (ended_ || (header_ && line_ == 1)) return;
  size_t at = 0;
  for (size_t position = 0; position < names_.size(); position++) {
    if (at > line.size()) Fail("missing data for column \"" + names_[position] + "\"");
    ColumnBuilder &column = rows_.columns[position];
    const std::string_view rest = line.substr(at);
    field_.Clear();
    const std::string_view written =
        rest.substr(0, format_.csv ? ReadCsvField(rest, field_) : ReadTextField(rest, field_));
    const std::string_view value(reinterpret_cast<char *>(field_.data()), field_.size());
    const bool null = written == format_.null ? !format_.force_not_null[position]
                                              : format_.force_null[position] && value == format_.null;
    column.PushBytes(null ? "" : value);
    column.EndRows(1, [&](size_t) { return !null; });
    at += written.size() + 1;
  }
  if (names_.empty() ? !line.empty() : at <= line.size()) Fail("extra data after last expected column");
  rows_.rows++;
}

size_t CopyReader::ReadTextField(std::string_view rest, Buffer &out) const {
  size_t at = 0;
  for (;;) {
    const size_t start = at;
    while (at < rest.size() && rest[at] != format_.delimiter && rest[at] != '\\') at++;
    out.Append(rest.data() + start, at - start);
    if (at == rest.size() || rest[at] == format_.delimiter || ++at == rest.size()) return at;
    if (rest[at] == '.') Fail("end-of-copy marker is not alone on its line");
    at += ReadEscape(rest.substr(at), out);
  }
}

size_t CopyReader::ReadCsvField(std::string_view rest, Buffer &out) const {
  size_t at = 0;
  for (;;) {
    const size_t start = at;
    while (at < rest.size() && rest[at] != format_.delimiter && rest[at] != format_.quote) at++;
    out.Append(rest.data() + start, at - start);
    if (at == rest.size() || rest[at] == format_.delimiter) return at;
    for (at++;; at++) {
      if (at == rest.size()) Fail("unterminated CSV quoted field");
      const char next = at + 1 < rest.size() ? rest[at + 1] : 0;
      if (rest[at] == format_.escape && (next == format_.quote || next == format_.escape)) at++;
      else if (rest[at] == format_.quote) break;
      out.Push(rest[at]);
    }
    at++;
  }
}

void CopyReader::Fail(const std::string &problem) const {
  throw SqlError("22P04", problem + ", at line " + std::to_string(line_));
}

}  // namespace kernel
