#include "protocol/link/ticket.hpp"

#include <utf8/unchecked.h>

namespace volley::link {
namespace {

// A format of its own, since a server that knows no spectators would pass over a flag.
constexpr std::uint8_t players_format = 1;
constexpr std::uint8_t spectators_format = 2;

bool is_plain(char32_t character) {
  const auto within = [&](char32_t first, char32_t last) {
    return character >= first && character <= last;
  };
  const bool control = within(0, 0x1f) || within(0x7f, 0x9f);
  const bool line_break_or_direction = within(0x2028, 0x202e) || within(0x2066, 0x2069);
  return !control && !line_break_or_direction;
}

bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

bool is_label(std::string_view text, std::size_t max_bytes) {
  if (text.size() > max_bytes || !utf8::is_valid(text.begin(), text.end())) return false;
  for (std::string_view::iterator next = text.begin(); next != text.end();) {
    if (!is_plain(utf8::unchecked::next(next))) return false;
  }
  return true;
}

std::string_view shortened_name(std::string_view name, std::size_t max_bytes) {
  if (name.size() <= max_bytes) return name;
  std::size_t end = max_bytes;
  while (end > 0 && is_continuation(name[end])) --end;
  return name.substr(0, end);
}

UserData write_ticket(const Ticket& ticket) {
  UserData data{};
  Writer out(data);
  out.number(ticket.is_spectator ? spectators_format : players_format);
  for (const std::string* field : {&ticket.room, &ticket.name, &ticket.player}) {
    assert(field->size() <= max_label_bytes);
    out.number(static_cast<std::uint8_t>(field->size()));
    std::ranges::copy(*field, out.skip(field->size()).begin());
  }
  return data;
}

std::optional<Ticket> read_ticket(const UserData& data) {
  Reader in(data);
  const auto format = in.number<std::uint8_t>();
  if (format != players_format && format != spectators_format) return std::nullopt;
  Ticket ticket{.is_spectator = format == spectators_format};
  for (std::string* field : {&ticket.room, &ticket.name, &ticket.player}) {
    const Bytes text = in.bytes(in.number<std::uint8_t>());
    field->assign(text.begin(), text.end());
    if (!in.ok() || !is_label(*field)) return std::nullopt;
  }
  if (ticket.room.empty() || ticket.player.empty()) return std::nullopt;
  return ticket;
}

}  // namespace volley::link
