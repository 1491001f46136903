#include "client_stub/window/notices.hpp"

#include <algorithm>

#include <boost/json/parse.hpp>
#include <boost/nowide/utf/utf.hpp>
#include <fmt/format.h>

namespace volley::window {
namespace {

namespace json = boost::json;

constexpr std::size_t max_line_bytes = 120;
constexpr std::size_t max_choices = 9;
constexpr std::size_t max_figures = 12;
constexpr std::size_t max_feed_lines = 5;

json::value parsed(const char* text) {
  json::error_code mistake;
  const json::value value = json::parse(text, mistake);
  return mistake ? "?" : value;
}

std::string one_line(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  if (text.size() <= max_line_bytes) return text;
  std::size_t end = max_line_bytes;
  // Not in the middle of a character.
  while (end > 0 && boost::nowide::utf::utf_traits<char>::is_trail(text[end])) --end;
  return text.substr(0, end) + "…";
}

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth.
std::string words_of(const json::value& value) {
  std::string list;
  const auto add = [&list](const std::string& part) { list += (list.empty() ? "" : ", ") + part; };
  switch (value.kind()) {
    case json::kind::string: return one_line(std::string(value.get_string()));
    case json::kind::bool_: return value.get_bool() ? "yes" : "no";
    case json::kind::int64: return std::to_string(value.get_int64());
    case json::kind::uint64: return std::to_string(value.get_uint64());
    case json::kind::double_: return fmt::format("{:g}", value.get_double());
    case json::kind::array:
      for (const json::value& item : value.get_array()) add(words_of(item));
      break;
    case json::kind::object:
      if (const json::value* name = value.get_object().if_contains("name")) add(words_of(*name));
      for (const auto& member : value.get_object()) {
        if (member.key() != "name") add(std::string(member.key()) + " " + words_of(member.value()));
      }
      break;
    case json::kind::null: break;
  }
  return one_line(list);
}

std::vector<std::string> choices_in(const json::value& offer) {
  std::vector<std::string> choices;
  if (!offer.is_array()) return choices;
  for (const json::value& choice : offer.get_array()) {
    if (choices.size() < max_choices) choices.push_back(words_of(choice));
  }
  return choices;
}

std::string kill_feed_line(const volley_event& death, const Mirror& mirror) {
  const volley_player* victim = mirror.player(death.seat);
  const volley_player* killer = mirror.player(death.by_seat);
  if (victim == nullptr) return {};
  return killer != nullptr ? fmt::format("{} shot {}", killer->name, victim->name)
                           : fmt::format("{} is down", victim->name);
}

}  // namespace

std::string plain_text(const char* json) { return words_of(parsed(json)); }

std::vector<Figure> figures_in(const char* json) {
  const json::value value = parsed(json);
  if (!value.is_object()) return {{.value = words_of(value)}};
  std::vector<Figure> figures;
  std::vector<Figure> table;
  for (const auto& member : value.get_object()) {
    const std::string name = one_line(std::string(member.key()));
    const json::array* rows = member.value().if_array();
    if (rows == nullptr || rows->empty() || rows->front().is_primitive()) {
      figures.push_back({name, words_of(member.value())});
    } else {
      for (const json::value& row : *rows) table.push_back({.value = words_of(row)});
    }
  }
  figures.insert(figures.end(), table.begin(), table.end());
  figures.resize(std::min(figures.size(), max_figures));
  return figures;
}

void Notices::update(const Mirror& mirror, float seconds) {
  hurt = std::max(hurt - seconds * 3, 0.0F);
  banner.seconds_left -= seconds;
  for (Timed& line : feed) line.seconds_left -= seconds;
  for (const volley_event& event : mirror.events) take(event, mirror);
  while (feed.size() > max_feed_lines || (!feed.empty() && feed.front().seconds_left <= 0))
    feed.pop_front();
}

void Notices::take(const volley_event& event, const Mirror& mirror) {
  constexpr float feed_seconds = 4;
  const std::string_view name = event.name;
  if (event.type == VOLLEY_EVENT_MESSAGE) {
    if (name == "say") banner = {plain_text(event.json), 3};
    if (name == "choose") choices = choices_in(parsed(event.json));
    if (name == "status") own_figures = figures_in(event.json);
  } else if (event.type == VOLLEY_EVENT_JOINED && event.seat != mirror.game.own_seat) {
    feed.push_back({fmt::format("{} is here", name), feed_seconds});
  } else if (event.type == VOLLEY_EVENT_DEATH && event.category == VOLLEY_PLAYER) {
    feed.push_back({kill_feed_line(event, mirror), feed_seconds});
  } else if (event.type == VOLLEY_EVENT_HIT && event.seat == mirror.game.own_seat) {
    hurt = 1;
  }
}

void Notices::choose(int choice, Mirror& mirror) {
  if (choice >= 1 && choice <= std::ssize(choices) && mirror.send("choose", std::to_string(choice)))
    choices.clear();
}

}  // namespace volley::window
