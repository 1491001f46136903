#include "client_stub/window/hud.hpp"

#include <fmt/format.h>

#include "client_stub/window/controls.hpp"
#include "client_stub/window/overlay.hpp"

namespace volley::window {
namespace {

using Align = Painter::Align;

constexpr float inset = 14;
constexpr std::string_view error_value = "volley:error";

void draw_vitals(Painter& painter, const Mirror& mirror, const Notices& notices) {
  const volley_player* player = mirror.focus();
  if (player == nullptr) return;
  const float share = static_cast<float>(player->health) / static_cast<float>(player->full_health);
  std::string figures = fmt::format("kills {}", player->kills);
  for (const auto& [name, value] : notices.own_figures)
    figures += fmt::format("   {} {}", name, value);

  for (const volley_field& field : mirror.fields(VOLLEY_PLAYER, player->seat)) {
    if (field.type == VOLLEY_FIELD_NUMBER)
      figures += fmt::format("   {} {:g}", field.name, field.number);
  }
  painter.fill({{inset, inset}, {270, 62}}, palette::panel);
  painter.bar({{inset + 12, inset + 12}, {196, 16}}, share,
              share < 0.3F ? palette::danger : palette::good);
  painter.text(std::to_string(player->health), {inset + 258, inset + 20}, 17, palette::text,
               Align::right, 46);
  painter.text(figures, {inset + 12, inset + 45}, 13, palette::text, Align::left, 246);
}

// Lists only those that have ammunition, charge or are switched between.
void draw_weapons(Painter& painter, const Mirror& mirror) {
  constexpr float row_height = 24;
  const bool switches = std::ranges::count(mirror.weapons, 0, &volley_weapon::is_selected) > 0;
  Point corner{inset, inset + 68};
  for (const volley_weapon& weapon : mirror.weapons) {
    const volley_kind& kind = mirror.weapon_kinds[weapon.kind];
    if (kind.magazine == 0 && weapon.charge <= 0 && !switches) continue;
    const Colour colour = weapon.is_selected != 0 ? palette::text : palette::dim.faded(0.6F);
    std::string ammo = kind.magazine > 0 ? fmt::format("{} / {}", weapon.ammo, kind.magazine) : "";
    if (weapon.reserve >= 0) ammo += fmt::format("  +{}", weapon.reserve);
    painter.fill({corner, {270, row_height}}, palette::panel);
    painter.fill({corner, {270 * std::max(weapon.reload, weapon.charge), row_height}},
                 palette::gold.faded(0.3F));
    painter.text(kind.name, corner + Point{12, row_height / 2}, 13, colour, Align::left, 130);
    painter.text(ammo, corner + Point{258, row_height / 2}, 13, colour, Align::right, 110);
    corner.y += row_height;
  }
}

void draw_help(Painter& painter, const Mirror& mirror, Point screen) {
  const auto line = [&](const std::string& words, float from_bottom) {
    painter.text(words, {screen.x / 2, screen.y - from_bottom}, 13, palette::dim, Align::centre,
                 screen.x - 590);
  };
  line("WASD moves   mouse aims and fires   Space dashes   Tab hides the figures", 26);
  std::string extras;
  for (std::size_t button = first_extra_button; button < mirror.buttons.size(); ++button)
    extras +=
        fmt::format("{} {}   ", SDL_GetScancodeName(extra_keys.at(button - first_extra_button)),
                    mirror.buttons[button].name);
  line(extras, 46);
}

void draw_spectators_help(Painter& painter, const Mirror& mirror, Point screen) {
  const volley_player* focus = mirror.focus();
  painter.text(fmt::format("Watching {}   Space follows the next player",
                           focus != nullptr ? focus->name : "the room"),
               {screen.x / 2, screen.y - 26}, 15, palette::text, Align::centre, screen.x - 480);
}

void draw_values(Painter& painter, const Mirror& mirror, Point screen) {
  constexpr std::size_t most = 6;
  const auto count = static_cast<float>(std::min(mirror.values.size(), most));
  const auto is_error = [](const auto& value) { return value.name == error_value; };
  if (count == 0 || std::ranges::any_of(mirror.values, is_error)) return;
  const float width = std::min((screen.x - 600) / count, 130.0F);
  Point place{(screen.x - width * (count - 1)) / 2, inset};
  painter.fill({{(screen.x - width * count) / 2, inset}, {width * count, 50}}, palette::panel);
  for (std::size_t index = 0; index < std::min(mirror.values.size(), most); ++index) {
    const auto& [name, json] = mirror.values[index];
    painter.text(name, place + Point{0, 13}, 11, palette::dim, Align::centre, width - 10);
    painter.text(plain_text(json), place + Point{0, 33}, 19, palette::gold, Align::centre,
                 width - 10);
    place.x += width;
  }
}

void draw_scores(Painter& painter, const Mirror& mirror, const Notices& notices, Point screen) {
  constexpr float width = 190;
  constexpr float row_height = 19;
  constexpr std::size_t most = 8;
  std::vector<volley_player> ranking = mirror.players;
  std::ranges::sort(ranking, {},
                    [](const volley_player& one) { return std::pair(-one.kills, one.seat); });
  ranking.resize(std::min(ranking.size(), most));

  Point place{screen.x - inset - width, inset};
  painter.fill({place, {width, row_height * static_cast<float>(ranking.size()) + 12}},
               palette::panel);
  place.y -= 4;
  for (const volley_player& player : ranking) {
    place.y += row_height;
    const Colour colour = palette::of(player).faded(player.health > 0 ? 1 : 0.45F);
    painter.text(fmt::format("{}{}", (player.flags & VOLLEY_BOT) != 0 ? "[bot] " : "", player.name),
                 place + Point{12, 0}, 13, colour, Align::left, 100);
    painter.text(fmt::format("{} / {}", player.kills, player.deaths), place + Point{width - 12, 0},
                 13, colour, Align::right, 64);
  }
  place.y += 14;
  for (const auto& [text, seconds_left] : notices.feed) {
    place.y += row_height;
    painter.text(text, place + Point{width, 0}, 12, palette::dim.faded(seconds_left), Align::right,
                 2 * width);
  }
}

void draw_map(Painter& painter, const Mirror& mirror, Point screen) {
  const volley_game& game = mirror.game;
  const float scale = std::min(190 / game.width, 136 / game.height);
  const Point size = Point{game.width, game.height} * scale;
  const Point corner = screen - size - Point{inset, inset};
  const auto dot = [&](const auto& thing, float radius, Colour colour) {
    painter.sprite(Sprite::disc, corner + place_of(thing) * scale, radius, colour);
  };
  painter.fill({corner, size}, palette::panel);
  painter.frame({corner, size}, 1, palette::wall_edge.faded(0.6F));
  for (const volley_wall& wall : mirror.walls) {
    painter.fill({corner + place_of(wall) * scale, Point{wall.width, wall.height} * scale},
                 palette::wall_edge.faded(0.6F));
  }
  for (const volley_wall& wall : mirror.low_walls)
    painter.fill({corner + place_of(wall) * scale, Point{wall.width, wall.height} * scale},
                 palette::low_wall);
  for (const volley_entity& entity : mirror.entities)
    dot(entity, std::max(entity.radius * scale, 1.0F),
        (entity.flags & VOLLEY_HOSTILE) != 0 ? palette::danger : palette::prop.faded(0.6F));
  for (const volley_entity& pickup : mirror.pickups) dot(pickup, 1, palette::good);
  for (const volley_entity& enemy : mirror.enemies)
    dot(enemy, std::max(enemy.radius * scale, 1.4F), palette::danger);
  for (const volley_player& player : mirror.players) {
    const bool is_own = (player.flags & VOLLEY_OWN) != 0;
    if ((player.flags & VOLLEY_IN_VIEW) != 0)
      dot(player, is_own ? 3 : 2.2F, is_own ? palette::white : palette::of(player));
  }
}

// Cards sit along the bottom, between the overlay and the map, since play continues meanwhile.
Area card_of(int choice, std::size_t choices, Point screen) {
  constexpr float gap = 10;
  constexpr float height = 72;
  const auto count = static_cast<float>(choices);
  const float pitch = std::min((screen.x - 580) / count, 230.0F);
  return {{(screen.x - pitch * count + gap) / 2 + pitch * static_cast<float>(choice - 1),
           screen.y - inset - height},
          {pitch - gap, height}};
}

void draw_choices(Painter& painter, const std::vector<std::string>& choices, Point screen) {
  for (int choice = 1; choice <= std::ssize(choices); ++choice) {
    const Area card = card_of(choice, choices.size(), screen);
    painter.fill(card, palette::panel);
    painter.frame(card, 2, palette::gold);
    painter.text(std::to_string(choice), card.centre() - Point{0, 16}, 18, palette::gold,
                 Align::centre);
    painter.text(choices[choice - 1], card.centre() + Point{0, 13}, 14, palette::text,
                 Align::centre, card.size.x - 16);
  }
}

// The first line is the title.
std::vector<std::string> headline_of(const Mirror& mirror) {
  const volley_status& status = mirror.status;
  if (status.state == VOLLEY_CONNECTING) return {"Connecting…"};
  if (status.state == VOLLEY_RECONNECTING) return {"Reconnecting…"};
  if (status.state != VOLLEY_ENDED && *status.result == '\0') {
    for (const auto& [name, json] : mirror.values) {
      if (name == error_value)
        return {"The game's script has failed", plain_text(json),
                "Saving a mend starts the match again"};
    }
    if (status.is_paused != 0) return {"Paused"};
    const volley_player* player = mirror.own();
    if (player != nullptr && player->health == 0) return {"You are down"};
    return {};
  }
  std::vector<std::string> lines{"Disconnected", status.reason};
  if (*status.result != '\0') {
    lines = {"Match over"};
    for (const auto& [name, value] : figures_in(status.result))
      lines.push_back(name.empty() ? value : fmt::format("{}: {}", name, value));
  }
  if (status.state == VOLLEY_ENDED) lines.emplace_back("Enter plays again, Esc quits");
  return lines;
}

void draw_headline(Painter& painter, const std::vector<std::string>& lines, Point screen) {
  if (lines.empty()) return;
  constexpr float row_height = 26;
  Point place{screen.x / 2, 200};
  // A title alone gets no panel, so that the game stays visible.
  if (lines.size() > 1) {
    painter.fill(
        {{0, place.y - 36}, {screen.x, 46 + row_height * static_cast<float>(lines.size())}},
        palette::panel);
  }
  painter.text(lines[0], place, 32, palette::gold, Align::centre);
  place.y += 12;
  for (std::size_t index = 1; index < lines.size(); ++index) {
    place.y += row_height;
    painter.text(lines[index], place, 17, palette::text, Align::centre, screen.x - 2 * inset);
  }
}

}  // namespace

ViewTransform Hud::transform_for(Point window_pixels) {
  return {.scale = std::min(window_pixels.y / 720, window_pixels.x / 960)};
}

std::optional<int> Hud::choice_at(Point pixel, Point window_pixels) const {
  const ViewTransform transform = transform_for(window_pixels);
  for (int choice = 1; choice <= std::ssize(notices.choices); ++choice) {
    const Area card = card_of(choice, notices.choices.size(), transform.from_pixels(window_pixels));
    if (card.holds(transform.from_pixels(pixel))) return choice;
  }
  return std::nullopt;
}

void Hud::draw(Painter& painter, const Mirror& mirror) const {
  painter.set_transform(transform_for(painter.pixels()));
  painter.set_blend(Painter::Blend::normal);
  const Point screen = painter.view().size;
  if (mirror.has_game()) {
    painter.frame(painter.view(), 6, palette::danger.faded(notices.hurt * 0.7F));
    draw_vitals(painter, mirror, notices);
    draw_weapons(painter, mirror);
    draw_values(painter, mirror, screen);
    draw_scores(painter, mirror, notices, screen);
    draw_map(painter, mirror, screen);
    if (mirror.game.is_spectator == 0) draw_choices(painter, notices.choices, screen);
    if (shows_overlay && mirror.game.is_spectator == 0)
      draw_overlay(painter, mirror, {inset, screen.y - inset});
  }
  painter.text(notices.banner.text, {screen.x / 2, 120}, 28,
               palette::text.faded(notices.banner.seconds_left * 2), Align::centre, screen.x - 460);
  if (mirror.status.drain_seconds >= 0) {
    painter.text("The server is about to close", {screen.x / 2, 84}, 14, palette::danger,
                 Align::centre);
  }
  if (mirror.game.is_spectator != 0) {
    draw_spectators_help(painter, mirror, screen);
  } else if (shows_help && notices.choices.empty()) {
    draw_help(painter, mirror, screen);
  }
  draw_headline(painter, headline_of(mirror), screen);
}

}  // namespace volley::window
