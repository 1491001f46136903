#include "server/script/lua_heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace volley::script {

LuaHeap::~LuaHeap() {
  while (chunks_ != nullptr) std::free(std::exchange(chunks_, chunks_->next));
}

void* LuaHeap::resize(void* block, std::size_t old_size, std::size_t size) {
  if (std::min(old_size, size) > largest_small) return std::realloc(block, size);
  if (granules_in(old_size) == granules_in(size)) return block;
  void* moved = size > 0 ? take(size) : nullptr;
  if (old_size == 0 || (size > 0 && moved == nullptr)) return moved;
  if (size > 0) std::memcpy(moved, block, std::min(old_size, size));
  give_back(block, old_size);
  return moved;
}

void* LuaHeap::take(std::size_t size) {
  if (size > largest_small) return std::malloc(size);
  Link*& first = free_[granules_in(size)];
  if (first != nullptr) return std::exchange(first, first->next);

  size = granules_in(size) * granule;
  if (size > unused_bytes_) {
    constexpr std::size_t chunk_size = 32 << 10;
    void* chunk = std::malloc(chunk_size);
    if (chunk == nullptr) return nullptr;
    chunks_ = new (chunk) Link{chunks_};
    chunk_bytes_ += chunk_size;
    unused_ = static_cast<std::byte*>(chunk) + granule;
    unused_bytes_ = chunk_size - granule;
  }
  unused_bytes_ -= size;
  return std::exchange(unused_, unused_ + size);
}

void LuaHeap::give_back(void* block, std::size_t size) {
  if (size > largest_small) {
    std::free(block);
  } else {
    free_[granules_in(size)] = new (block) Link{free_[granules_in(size)]};
  }
}

}  // namespace volley::script
