// The C API cannot reserve memory, so this file asks DuckDB's C++ API. It assumes what profile.cc does of a connection,
// and that a database's buffer manager is the standard one.
#include "duckdb/memory_pool.h"

#include <exception>

#pragma GCC visibility push(default)
namespace duckdb {

struct ClientContext;

struct DatabaseInstance {
  static DatabaseInstance &GetDatabase(ClientContext &context);
};

struct BufferManager {
  static BufferManager &GetBufferManager(DatabaseInstance &database);
};

struct StandardBufferManager {
  void ReserveMemory(idx_t bytes);
  void FreeReservedMemory(idx_t bytes);
  idx_t GetUsedMemory() const;
  idx_t GetMaxMemory() const;
};

}  // namespace duckdb
#pragma GCC visibility pop

namespace kernel {
namespace {

duckdb::StandardBufferManager &Standard(void *manager) {
  return *static_cast<duckdb::StandardBufferManager *>(manager);
}

}  // namespace

MemoryPool::MemoryPool(duckdb_connection connection)
    : manager_(&duckdb::BufferManager::GetBufferManager(
          duckdb::DatabaseInstance::GetDatabase(**reinterpret_cast<duckdb::ClientContext **>(connection)))) {}

bool MemoryPool::Reserve(size_t bytes) const try {
  Standard(manager_).ReserveMemory(bytes);
  return true;
} catch (const std::exception &) {
  return false;
}

void MemoryPool::Free(size_t bytes) const { Standard(manager_).FreeReservedMemory(bytes); }
size_t MemoryPool::Used() const { return Standard(manager_).GetUsedMemory(); }
size_t MemoryPool::Limit() const { return Standard(manager_).GetMaxMemory(); }

}  // namespace kernel
