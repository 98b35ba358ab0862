// Which buffers of a segment are compressed.
#include "columns/compression.h"
#include "duckdb/zstd.h"

namespace kernel {
namespace {

using namespace duckdb_zstd;

// Faster levels leave out the entropy coding, which is all that shrinks most numbers and codes.
constexpr int kLevel = 1;
// A smaller segment saves little, and is soon merged with others.
constexpr size_t kLeastAutoBytes = 1 << 20;
// A buffer must lose a part in so many to be worth its expansion, and its place in the cache.
constexpr size_t kLeastAutoSaving = 8;
// After a buffer that did not, the same one of so many more batches is not tried.
constexpr size_t kRests = 3;

class Compressor {
 public:
  explicit Compressor(Compression compression) : always_(compression == Compression::Zstd) {
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, kLevel);
    // What is expanded outlasts the pages that it came from, so it is checked by itself.
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
  }

  void Compress(PackedBatch &batch) {
    Buffer body;
    rests_.resize(batch.buffers.size() / 2);
    for (size_t index = 0; index < rests_.size(); index++) {
      size_t start = body.size(), &offset = batch.buffers[2 * index], &length = batch.buffers[2 * index + 1];
      if (length > 0) Append(body, batch.body.data() + offset, length, rests_[index]);
      offset = start;
      length = body.size() - start;
      body.Fill(0, -length % 8);
    }
    batch.body = std::move(body);
  }

 private:
  void Append(Buffer &body, const uint8_t *bytes, size_t size, size_t &rests) {
    if (rests > 0) {
      rests--;
    } else {
      frame_.Reserve(ZSTD_compressBound(size));
      size_t length = ZSTD_compress2(context_.get(), frame_.data(), ZSTD_compressBound(size), bytes, size);
      if (ZSTD_isError(length)) throw SqlError("53200", "out of memory");
      if (length < size - (always_ ? 0 : size / kLeastAutoSaving)) {
        body.Push<int64_t>(size);
        return body.Append(frame_.data(), length);
      }
      if (!always_) rests = kRests;
    }
    body.Push<int64_t>(kStoredAsItIs);
    body.Append(bytes, size);
  }

  const bool always_;
  std::unique_ptr<ZSTD_CCtx_s, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  Buffer frame_;
  std::vector<size_t> rests_;
};

}  // namespace

bool Compress(std::vector<PackedBatch> &batches, Compression compression) {
  size_t bytes = 0;
  for (const PackedBatch &batch : batches) bytes += batch.body.size();
  if (compression == Compression::None || (compression == Compression::Auto && bytes < kLeastAutoBytes)) return false;
  Compressor compressor(compression);
  for (PackedBatch &batch : batches) compressor.Compress(batch);
  return true;
}

}  // namespace kernel
