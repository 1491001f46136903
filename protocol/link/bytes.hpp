// Little-endian reading and writing, for netcode's fixed layouts.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <concepts>
#include <cstdint>
#include <span>

namespace volley::link {

using Bytes = std::span<const std::uint8_t>;

template <std::size_t Size>
using ByteArray = std::array<std::uint8_t, Size>;

/// Fills a buffer that the caller has sized for what it writes.
class Writer {
 public:
  explicit Writer(std::span<std::uint8_t> buffer) : buffer_(buffer) {}

  template <std::unsigned_integral Number>
  void number(Number value, std::size_t size = sizeof(Number)) {
    for (std::uint8_t& byte : skip(size)) {
      byte = static_cast<std::uint8_t>(value);
      value = static_cast<Number>(std::uint64_t{value} >> 8);
    }
  }

  void bytes(Bytes data) { std::ranges::copy(data, skip(data.size()).begin()); }

  std::span<std::uint8_t> skip(std::size_t size) {
    assert(size <= buffer_.size() - size_);
    size_ += size;
    return buffer_.subspan(size_ - size, size);
  }

  [[nodiscard]] Bytes written() const { return buffer_.first(size_); }

 private:
  std::span<std::uint8_t> buffer_;
  std::size_t size_ = 0;
};

/// Reads untrusted bytes. A read past the end returns zero or an empty span, and `ok` turns false.
class Reader {
 public:
  explicit Reader(Bytes data) : rest_(data) {}

  template <std::unsigned_integral Number>
  Number number(std::size_t size = sizeof(Number)) {
    std::uint64_t value = 0;
    int shift = 0;
    for (const std::uint8_t byte : bytes(size)) {
      value |= std::uint64_t{byte} << shift;
      shift += 8;
    }
    return static_cast<Number>(value);
  }

  Bytes bytes(std::size_t size) {
    ok_ = ok_ && size <= rest_.size();
    if (!ok_) return {};
    const Bytes taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  void into(std::span<std::uint8_t> out) { std::ranges::copy(bytes(out.size()), out.begin()); }

  [[nodiscard]] Bytes rest() const { return rest_; }
  [[nodiscard]] bool ok() const { return ok_; }

 private:
  Bytes rest_;
  bool ok_ = true;
};

}  // namespace volley::link
