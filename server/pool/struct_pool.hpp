// A pool with one column of whole structs, for objects that no vectorized loop processes.
#pragma once

#include "server/pool/pool.hpp"

namespace volley::pool {

template <class Struct>
struct Whole {
  using Type = Struct;
};

template <class Struct>
class StructPool : public Pool<Whole<Struct>> {
 public:
  using Pool<Whole<Struct>>::Pool;

  [[nodiscard]] Struct& operator[](Row row) { return this->template at<Whole<Struct>>(row); }
  [[nodiscard]] const Struct& operator[](Row row) const {
    return this->template at<Whole<Struct>>(row);
  }

  /// Returns null if the handle is stale. The pointer is valid only until the next release.
  [[nodiscard]] Struct* get(Handle handle) {
    const std::optional<Row> row = this->find(handle);
    return row ? &(*this)[*row] : nullptr;
  }
  [[nodiscard]] const Struct* get(Handle handle) const {
    const std::optional<Row> row = this->find(handle);
    return row ? &(*this)[*row] : nullptr;
  }
};

}  // namespace volley::pool
