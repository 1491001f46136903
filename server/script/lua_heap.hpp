// The memory of one Lua state. Its small blocks lie together in chunks of its own, so that a room's
// tick touches few pages, and neither taking nor freeing one calls the C library.
#pragma once

#include <array>
#include <cstddef>

namespace volley::script {

class LuaHeap {
 public:
  LuaHeap() = default;
  ~LuaHeap();
  LuaHeap(const LuaHeap&) = delete;
  LuaHeap& operator=(const LuaHeap&) = delete;

  /// Like `realloc`, given the block's size, which is 0 for null. Returns null for a size of 0, or
  /// if the system refuses, in which case the block stays.
  [[nodiscard]] void* resize(void* block, std::size_t old_size, std::size_t size);
  /// A freed block serves only its own size, so this can be far more than what is in use.
  [[nodiscard]] std::size_t chunk_bytes() const { return chunk_bytes_; }

 private:
  static constexpr std::size_t granule = 8;  // Lua aligns nothing further.
  static constexpr std::size_t largest_small = 512;

  struct Link {
    Link* next;
  };

  [[nodiscard]] static std::size_t granules_in(std::size_t size) {
    return (size + granule - 1) / granule;
  }
  [[nodiscard]] void* take(std::size_t size);
  void give_back(void* block, std::size_t size);

  std::array<Link*, largest_small / granule + 1> free_{};  // By size in granules.
  Link* chunks_ = nullptr;
  std::byte* unused_ = nullptr;  // The rest of the newest chunk.
  std::size_t unused_bytes_ = 0;
  std::size_t chunk_bytes_ = 0;
};

}  // namespace volley::script
