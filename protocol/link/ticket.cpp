#include "protocol/link/ticket.hpp"

#include <bit>

namespace volley::link {
namespace {

constexpr std::uint8_t ticket_format = 1;

// Takes one character off the front, or gives nothing if the UTF-8 is not in its shortest form.
std::optional<char32_t> take_character(std::string_view& text) {
  constexpr std::array<char32_t, 5> least_for_length{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<std::uint8_t>(text.front());
  const auto ones = static_cast<std::size_t>(std::countl_one(lead));
  const std::size_t length = std::max<std::size_t>(ones, 1);
  if (ones == 1 || ones > 4 || length > text.size()) return std::nullopt;

  char32_t character = lead & (0x7fU >> ones);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return std::nullopt;
    character = character << 6 | static_cast<char32_t>(byte & 0x3f);
  }
  text.remove_prefix(length);
  if (character < least_for_length[length] || character > 0x10ffff) return std::nullopt;
  return character;
}

bool is_plain(char32_t character) {
  const auto within = [&](char32_t first, char32_t last) {
    return character >= first && character <= last;
  };
  const bool control = within(0, 0x1f) || within(0x7f, 0x9f);
  const bool line_break_or_direction = within(0x2028, 0x202e) || within(0x2066, 0x2069);
  const bool surrogate = within(0xd800, 0xdfff);
  return !control && !line_break_or_direction && !surrogate;
}

}  // namespace

bool is_label(std::string_view text) {
  if (text.size() > max_label_bytes) return false;
  while (!text.empty()) {
    const auto character = take_character(text);
    if (!character || !is_plain(*character)) return false;
  }
  return true;
}

UserData write_ticket(const Ticket& ticket) {
  UserData data{};
  Writer out(data);
  out.number(ticket_format);
  for (const std::string* field : {&ticket.room, &ticket.name, &ticket.player}) {
    assert(field->size() <= max_label_bytes);
    out.number(static_cast<std::uint8_t>(field->size()));
    std::ranges::copy(*field, out.skip(field->size()).begin());
  }
  return data;
}

std::optional<Ticket> read_ticket(const UserData& data) {
  Reader in(data);
  if (in.number<std::uint8_t>() != ticket_format) return std::nullopt;
  Ticket ticket;
  for (std::string* field : {&ticket.room, &ticket.name, &ticket.player}) {
    const Bytes text = in.bytes(in.number<std::uint8_t>());
    field->assign(text.begin(), text.end());
    if (!in.ok() || !is_label(*field)) return std::nullopt;
  }
  if (ticket.room.empty() || ticket.player.empty()) return std::nullopt;
  return ticket;
}

}  // namespace volley::link
