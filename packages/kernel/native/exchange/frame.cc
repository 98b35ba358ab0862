#include "exchange/frame.h"

namespace kernel {
namespace {

struct Writer {
  std::string &bytes;

  void Number(uint64_t number) { bytes.append(reinterpret_cast<const char *>(&number), sizeof(number)); }
  void Text(const std::string &text) {
    Number(text.size());
    bytes += text;
  }
  void Numbers(const std::vector<size_t> &numbers) {
    Number(numbers.size());
    for (size_t number : numbers) Number(number);
  }
};

struct Reader {
  std::string_view rest;

  std::string_view Take(size_t count) {
    if (count > rest.size()) throw std::runtime_error("it sent a malformed frame");
    return std::exchange(rest, rest.substr(count)).substr(0, count);
  }
  uint64_t Number() { return Load<uint64_t>(Take(sizeof(uint64_t)).data(), 0); }
  std::string Text() { return std::string(Take(Number())); }
  std::vector<size_t> Numbers() {
    std::vector<size_t> numbers;
    for (uint64_t count = Number(); count > 0; count--) numbers.push_back(Number());
    return numbers;
  }
};

void WriteRows(const Frame &frame, Writer writer) {
  const Parcel &parcel = frame.parcel;
  writer.Text(parcel.key);
  for (uint64_t number : {parcel.fragment, uint64_t{parcel.last}, parcel.rows_sent, parcel.rows_made})
    writer.Number(number);
  writer.Number(frame.onward.size());
  for (const Node &node : frame.onward) {
    writer.Text(node.name);
    writer.Text(node.address);
  }
  writer.Number(parcel.batch ? parcel.batch->rows : 0);
  if (!parcel.batch) return;
  writer.Numbers(parcel.batch->nodes);
  writer.Numbers(parcel.batch->buffers);
}

void ReadRows(Frame &frame, Reader reader, Buffer body) {
  Parcel &parcel = frame.parcel;
  parcel.key = reader.Text();
  parcel.fragment = reader.Number();
  parcel.last = reader.Number();
  parcel.rows_sent = reader.Number();
  parcel.rows_made = reader.Number();
  for (uint64_t count = reader.Number(); count > 0; count--) frame.onward.push_back({reader.Text(), reader.Text()});
  if (size_t rows = reader.Number())
    parcel.batch.reset(new PackedBatch{rows, reader.Numbers(), reader.Numbers(), std::move(body)});
}

}  // namespace

void WriteHead(const Frame &frame, std::string &bytes) {
  size_t start = bytes.size();
  bytes.append(kLengthsBytes, 0);
  Writer writer{bytes};
  writer.Number(frame.kind);
  writer.Number(frame.id);
  if (frame.kind == Frame::kRows) WriteRows(frame, writer);
  else writer.Text(frame.text);
  Store<uint32_t>(&bytes[start], 0, bytes.size() - start - kLengthsBytes);
  Store<uint32_t>(&bytes[start], 1, frame.parcel.Bytes());
}

Frame ReadFrame(std::string_view head, Buffer body) {
  Reader reader{head};
  Frame frame{Frame::Kind(reader.Number()), reader.Number()};
  if (frame.kind == Frame::kRows) ReadRows(frame, reader, std::move(body));
  else frame.text = reader.Text();
  return frame;
}

}  // namespace kernel
