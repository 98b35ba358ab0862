#include "exchange/received_columns.h"

namespace kernel {
namespace {

constexpr size_t kWidestCode = 2;

void Require(bool holds) {
  if (!holds) throw SqlError("22P03", "invalid Arrow data: a batch does not have the expected columns");
}

// Hands out a batch's arrays in order, each checked to be within the body.
class Reader {
 public:
  explicit Reader(const PackedBatch &batch) : batch_(batch) {}

  bool IsFinished() const { return nodes_ == batch_.nodes.size() && buffers_ == batch_.buffers.size(); }

  // Only a whole column may be shrunk, and not the elements or words within one.
  Column Next(Type type, bool may_be_shrunk) {
    Require(nodes_ + 2 <= batch_.nodes.size());
    Column column;
    column.rows = batch_.nodes[nodes_++];
    Require(column.rows <= INT32_MAX && (!may_be_shrunk || column.rows == batch_.rows));
    bool has_nulls = batch_.nodes[nodes_++] > 0;
    size_t bitmap_bytes = (column.rows + 7) / 8;
    const uint8_t *validity = NextBuffer(has_nulls ? bitmap_bytes : 0);
    if (has_nulls) column.validity = validity;
    size_t width = may_be_shrunk ? NextSize() / column.rows : type.Width();
    Layout layout = type.GetLayout();
    bool coded = may_be_shrunk && layout == Layout::Bytes && width <= kWidestCode;
    if (layout == Layout::Bits) {
      column.values = NextBuffer(bitmap_bytes);
    } else if (layout == Layout::Fixed || coded) {
      column.width = coded ? width : std::min(width, type.Width());
      Require(__builtin_popcountll(column.width) == 1);
      column.values = NextBuffer(column.rows * column.width);
      if (coded) column.child = std::make_shared<Column>(Next(type, false));
    } else {
      column.offsets = NextBuffer(column.rows > 0 ? (column.rows + 1) * sizeof(int32_t) : 0);
      column.last_offset = column.rows > 0 ? column.Offset(column.rows) : 0;
      if (type.array) column.child = std::make_shared<Column>(Next(type.Element(), false));
      else column.values = NextBuffer(column.last_offset);
      Require(!column.child || column.child->rows >= column.last_offset);
    }
    return column;
  }

 private:
  size_t NextSize() const {
    Require(buffers_ + 2 <= batch_.buffers.size());
    return batch_.buffers[buffers_ + 1];
  }

  const uint8_t *NextBuffer(size_t needed) {
    size_t size = NextSize(), start = batch_.buffers[buffers_];
    Require(size >= needed && size <= batch_.body.size() && start <= batch_.body.size() - size);
    buffers_ += 2;
    return batch_.body.data() + start;
  }

  const PackedBatch &batch_;
  size_t nodes_ = 0, buffers_ = 0;
};

}  // namespace

std::vector<Column> ReceivedColumns(const PackedBatch &batch, const std::vector<Type> &types) {
  Reader reader(batch);
  std::vector<Column> columns;
  for (Type type : types) columns.push_back(reader.Next(type, true));
  Require(reader.IsFinished());
  return columns;
}

Column WithoutCodes(const Column &coded) {
  auto plain = std::make_shared<ColumnBuilder>(Type{Kind::Text});
  for (size_t row = 0; row < coded.rows; row++) plain->PushBytes(coded.IsValid(row) ? Cell{&coded, row}.Bytes() : "");
  plain->EndRows(coded.rows, coded.validity, 0);
  Column column = plain->View();
  column.mapping = plain;
  return column;
}

}  // namespace kernel
