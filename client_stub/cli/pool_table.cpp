#include "client_stub/cli/pool_table.hpp"

#include <map>
#include <numeric>
#include <set>

#include <boost/json/parse.hpp>
#include <fmt/format.h>

#include "client_stub/cli/arena_picture.hpp"
#include "protocol/link/ticket.hpp"

namespace volley::client {
namespace {

namespace json = boost::json;

constexpr std::int64_t bar_cells = 6;
constexpr Colour room_pool_colour = 244;
// 80 columns in all.
constexpr std::string_view player_format = "{} {:<10.10}{:>4}{:>6}";
constexpr std::string_view row_format = "{} {}{:>12}{:>7}{:>8}{:>7}{:>8} {}\n";

std::int64_t number(const json::value& object, std::string_view key) {
  return object.at(key).as_int64();
}

std::string label(const json::value& object, std::string_view key) {
  const std::string_view text = object.at(key).as_string();
  return link::is_label(text) ? std::string(text) : "?";
}

// Like `label`, for text that may be longer than a label.
std::string_view printable(std::string_view text) {
  const auto is_control = [](unsigned char byte) { return std::iscntrl(byte) != 0; };
  return std::ranges::none_of(text, is_control) ? text : "?";
}

// Formats a count in at most five characters, so that columns stay apart.
std::string abbreviated(std::int64_t count) {
  std::string_view units = " kMGTPE";
  for (; count > (units[0] == ' ' ? 99'999 : 9'999); count /= 1000) units.remove_prefix(1);
  return units[0] == ' ' ? std::to_string(count) : std::to_string(count) + units[0];
}

std::string bar(std::int64_t active, std::int64_t cap) {
  std::string cells;
  for (std::int64_t cell = 1; cell <= bar_cells; ++cell) {
    cells += cap > 0 && active * bar_cells >= cell * cap ? "█" : "░";
  }
  return cells;
}

// `who` is the 22 columns before the pool's figures.
std::string row(const std::string& who, const json::value& pool, Colour colour) {
  const std::int64_t active = number(pool, "active");
  const std::int64_t cap = number(pool, "hard_cap");
  std::int64_t refused = 0;
  for (const auto& reason : pool.at("refused").as_object()) refused += reason.value().as_int64();
  return fmt::format(row_format, who, coloured(colour, bar(active, cap)),
                     abbreviated(active) + "/" + abbreviated(cap),
                     abbreviated(number(pool, "parked")), abbreviated(number(pool, "created")),
                     abbreviated(number(pool, "reused")), abbreviated(refused),
                     label(pool, "verdict"));
}

std::string name_of(const json::value& session) {
  const json::value* is_bot = session.as_object().if_contains("bot");
  return (is_bot != nullptr && *is_bot == true ? "*" : "") + label(session, "name");
}

std::string session_row(const json::value& session) {
  const auto seat = static_cast<Seat>(number(session, "seat"));
  return row(fmt::format(player_format, in_seat_colour(seat, seat_letter(seat)),
                         session.at("left").as_bool() ? "(left)" : name_of(session),
                         number(session, "health"), number(session, "kills")),
             session.at("pool"), colour_of_seat(seat));
}

// Lists each piece of advice once, however many pools it applies to.
std::string advice_for(const json::value& room) {
  std::set<std::string> lines;
  const auto add = [&](const json::value& pool) {
    if (pool.at("verdict") == "idle" || pool.at("verdict") == "healthy") return;
    lines.insert(fmt::format("  {}: {}\n", label(pool, "verdict"),
                             printable(pool.at("advice").as_string())));
  };
  for (const json::value& session : room.at("sessions").as_array()) add(session.at("pool"));
  for (const auto& [name, pool] : room.at("pools").as_object()) add(pool);
  return std::accumulate(lines.begin(), lines.end(), std::string());
}

std::string workers_line(const json::value& stats) {
  std::int64_t slowest = 0;
  for (const json::value& worker : stats.at("workers").as_array()) {
    slowest = std::max(slowest, number(worker.at("tick_microseconds"), "p99"));
  }
  return fmt::format("server {}: {} players, tick p99 {:.2f} ms\n", label(stats, "state"),
                     number(stats, "players"), static_cast<double>(slowest) / 1000);
}

// Empty if there are none.
std::string with_bots(const json::value& room) {
  const json::value* bots = room.as_object().if_contains("bots");
  return bots != nullptr && *bots != 0 ? fmt::format(", and {} bots (*)", bots->as_int64()) : "";
}

// Empty if there are none.
std::string over_websocket(const json::value& room) {
  const auto count =
      std::ranges::count_if(room.at("sessions").as_array(), [](const json::value& session) {
        const json::value* transport = session.at("link").as_object().if_contains("transport");
        return transport != nullptr && *transport == "websocket";
      });
  return count > 0 ? fmt::format(", {} over WebSocket", count) : "";
}

std::string room_table(const json::value& room) {
  std::multimap<std::int64_t, std::string> by_seat;
  for (const json::value& session : room.at("sessions").as_array()) {
    by_seat.emplace(number(session, "seat"), session_row(session));
  }
  std::string table =
      fmt::format(row_format, fmt::format(player_format, " ", "player", "hp", "kills"), "pool  ",
                  "active/hard", "parked", "created", "reused", "refused", "verdict");
  for (const auto& [seat, line] : by_seat) table += line;

  // The sessions' sum has no caps, and a pool that was never used is of no interest.
  for (const auto& [name, pool] : room.at("pools").as_object()) {
    if (!pool.as_object().contains("hard_cap") || number(pool, "taken") == 0) continue;
    table += row(fmt::format("  {:<20.20}", printable(name)), pool, room_pool_colour);
  }
  return table + advice_for(room);
}

// Older servers list none.
std::string failure_lines(const json::value& stats) {
  const json::value* failures = stats.as_object().if_contains("failures");
  if (failures == nullptr) return {};
  std::string text;
  for (const json::value& failure : failures->as_array()) {
    const std::string_view message = failure.at("message").as_string();
    const std::string what = failure.as_object().contains("room")
                                 ? "the script of room " + label(failure, "room")
                                 : "reloading " + label(failure, "game");
    text += fmt::format("{} failed: {}\n", what, printable(message.substr(0, message.find('\n'))));
  }
  return text;
}

}  // namespace

std::string pool_table(std::string_view stats_json, std::string_view only_room) try {
  const json::value stats = json::parse(stats_json);
  std::string text;
  for (const json::value& room : stats.at("rooms").as_array()) {
    const std::string name = label(room, "name");
    if (name == only_room) return room_table(room);
    if (!only_room.empty()) continue;
    text += fmt::format("\nroom {}: {} of {} players{}\n{}", name, number(room, "players"),
                        number(room, "max_players"), over_websocket(room) + with_bots(room),
                        room_table(room));
  }
  return workers_line(stats) + failure_lines(stats) + (text.empty() ? "no rooms\n" : text);
} catch (const std::exception&) {
  throw std::runtime_error("the answer to /v1/stats is not from a Volley server; check --server");
}

}  // namespace volley::client
