#include "exchange/spill_file.h"

#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <system_error>
#include <thread>

#include "columns/checksum.h"

namespace kernel {
namespace {

uint32_t ChecksumOf(const Buffer &bytes) { return crc32_z(0, reinterpret_cast<char *>(bytes.data()), bytes.size()); }

// Returns whether all the bytes were moved.
template <class Move>
bool MoveAll(Move move, int descriptor, const Buffer &bytes, size_t start) {
  for (size_t moved = 0; moved < bytes.size();) {
    ssize_t count = move(descriptor, bytes.data() + moved, bytes.size() - moved, start + moved);
    if (count > 0) moved += count;
    else if (count == 0 || errno != EINTR) return false;
  }
  return true;
}

}  // namespace

SpillFile::SpillFile(std::shared_ptr<SpillSpace> space)
    : space_(space), path_(space->directory + "/exchange-XXXXXX"), descriptor_(mkostemp(path_.data(), O_CLOEXEC)) {
  if (descriptor_ < 0) FailToWrite();
}

// To remove a large file takes a while. It counts as used until then, and what is left goes at the next start.
SpillFile::~SpillFile() {
  auto remove = [space = space_, path = path_, descriptor = descriptor_, size = size_] {
    unlink(path.c_str());
    close(descriptor);
    space->used -= size;
  };
  try {
    std::thread(remove).detach();
  } catch (const std::system_error &) {
    remove();
  }
}

void SpillFile::FailToWrite() const {
  int cause = errno;
  throw SqlError(cause == ENOSPC ? "53100" : "58030",
                 "on node \"" + space_->node + "\", could not write " + path_ + ": " + std::strerror(cause));
}

SpillFile::Place SpillFile::Add(const Buffer &body) {
  const std::string node = "node \"" + space_->node + "\"";
  if (space_->used + body.size() > space_->limit)
    throw SqlError("53400", node + " has used all its space for spilled rows");
  struct statvfs disk;
  if (fstatvfs(descriptor_, &disk) != 0) FailToWrite();
  if (double(disk.f_bavail) * disk.f_bsize - body.size() < space_->disk_reserve)
    throw SqlError("53100", "the disk of " + node + " is nearly full");
  Place place{size_, body.size(), ChecksumOf(body)};
  size_ += place.size;
  space_->used += place.size;
  if (!MoveAll(pwrite, descriptor_, body, place.start)) FailToWrite();
  return place;
}

Buffer SpillFile::Read(Place place) const {
  Buffer body;
  body.Extend(place.size);
  if (MoveAll(pread, descriptor_, body, place.start) && ChecksumOf(body) == place.checksum) return body;
  throw SqlError("XX001", "on node \"" + space_->node + "\", the spill file " + path_ + " is damaged");
}

}  // namespace kernel
