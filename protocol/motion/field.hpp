// Replicated fields: values of an entity or a player that scripts set and clients are sent.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace volley {

constexpr std::size_t max_fields = 16;  // Of one kind.
constexpr std::size_t max_field_choices = 256;

/// A field's value as the bytes that the wire carries: text as it is, and anything else as a
/// number. That is a big-endian double without its trailing zeros, so that a small whole number is
/// short.
class FieldValue {
 public:
  static constexpr std::size_t max_bytes = 64;

  FieldValue() = default;
  /// At most `max_bytes`.
  explicit FieldValue(std::string_view bytes) : size_(static_cast<std::uint8_t>(bytes.size())) {
    std::ranges::copy(bytes, bytes_.begin());
  }
  explicit FieldValue(double number) {
    for (auto bits = std::bit_cast<std::uint64_t>(number); bits != 0; bits <<= 8)
      bytes_[size_++] = static_cast<char>(bits >> 56);
  }

  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), size_}; }
  [[nodiscard]] const char* c_str() const { return bytes_.data(); }
  [[nodiscard]] double number() const {
    std::uint64_t bits = 0;
    for (std::size_t at = 0; at < sizeof bits; ++at)
      bits = bits << 8 | static_cast<std::uint8_t>(bytes_[at]);
    return std::bit_cast<double>(bits);
  }

  template <class Hasher>
  void add_to(Hasher& hasher) const {
    hasher.add(bytes());
  }

  friend bool operator==(const FieldValue& a, const FieldValue& b) {
    return a.bytes() == b.bytes();
  }

 private:
  std::uint8_t size_ = 0;
  std::array<char, max_bytes + 1> bytes_{};  // Zero from `size_` on.
};

struct FieldDefinition {
  /// The values are on the wire. A boolean is 0 or 1, and a choice is its index.
  enum class Type : std::uint8_t { boolean, number, choice, text };

  std::string name;
  Type type = Type::number;
  std::vector<std::string> choices;
  FieldValue initial;
  bool is_owners = false;  // Only the owner's client is sent it.
};

/// Fields that need no declaring, numbered after a kind's own. Each is 0, and costs nothing, while
/// it is as the definitions say. The values are on the wire.
enum class BuiltInField : std::uint8_t {
  // A player's.
  player_class = max_fields,
  radius,  // As a raw `Fixed`.
  full_health,
  hard_cap,  // Of their pool. Only for themselves.
  // An entity's.
  owner,       // The seat, plus 1.
  allegiance,  // The side, plus 256 times the team.
};

}  // namespace volley
