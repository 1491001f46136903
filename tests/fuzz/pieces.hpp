// An input as a series of pieces. A mark parts them, so a change of length disturbs only one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/link/bytes.hpp"

namespace volley::fuzz {

constexpr std::string_view piece_mark = "\n~~~\n";

/// `Kind` is an enum that ends with `count`. A piece's first byte chooses it.
template <class Kind>
struct Piece {
  Kind kind;
  std::string_view body;
};

[[nodiscard]] inline link::Bytes bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

[[nodiscard]] inline std::string text_of(link::Bytes bytes) { return {bytes.begin(), bytes.end()}; }

template <class Kind>
[[nodiscard]] std::string piece(Kind kind, std::string_view body = {}) {
  return std::string(1, static_cast<char>(kind)).append(body).append(piece_mark);
}

template <class Kind>
[[nodiscard]] std::vector<Piece<Kind>> pieces_of(std::string_view input) {
  constexpr std::size_t max_pieces = 200;
  std::vector<Piece<Kind>> pieces;
  while (!input.empty() && pieces.size() < max_pieces) {
    const auto kind = static_cast<Kind>(bytes_of(input)[0] % static_cast<int>(Kind::count));
    const std::string_view body = input.substr(1, input.find(piece_mark, 1) - 1);
    pieces.push_back({kind, body});
    input.remove_prefix(std::min(input.size(), 1 + body.size() + piece_mark.size()));
  }
  return pieces;
}

/// Cut or padded with zeros.
template <std::size_t Size>
[[nodiscard]] link::ByteArray<Size> fitted(link::Bytes bytes) {
  link::ByteArray<Size> array{};
  std::ranges::copy(bytes.first(std::min(bytes.size(), Size)), array.begin());
  return array;
}

}  // namespace volley::fuzz
