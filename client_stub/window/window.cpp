#include "client_stub/window/window.hpp"

#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "client_stub/window/camera.hpp"
#include "client_stub/window/controls.hpp"
#include "client_stub/window/hud.hpp"
#include "client_stub/window/scene.hpp"

namespace volley::window {
namespace {

using Seconds = std::chrono::duration<double>;

// Only for a display that does not pace the frames itself.
constexpr Seconds shortest_frame{1.0 / 250};
constexpr double help_seconds = 12;

struct Libraries {
  Libraries() {
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 || TTF_Init() != 0)
      throw_sdl_error("open a window");
    // SDL falls back on drivers that show nothing.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr)
      throw std::runtime_error("cannot open a window: there is no display; try --watch instead");
  }
  ~Libraries() {
    TTF_Quit();
    SDL_Quit();
  }
  Libraries(const Libraries&) = delete;
  Libraries& operator=(const Libraries&) = delete;
};

class Game {
 public:
  explicit Game(const Settings& settings) : settings_(settings), mirror_(settings) {
    mirror_.join();
  }

  /// Returns false after the last frame.
  bool run_frame(double now, float seconds) {
    const Commands commands = controls_.poll();
    run_commands(commands);
    mirror_.update(controls_.input(pointed()), now);
    keep_count();
    hud_.notices.update(mirror_, seconds);
    hud_.shows_help = now < help_seconds;
    effects_.update(mirror_, seconds);
    draw(static_cast<float>(now), seconds);

    const bool never_played = mirror_.status.state == VOLLEY_ENDED && frames_played_ == 0;
    const bool is_last =
        commands.quits || never_played || now >= settings_.seconds.value_or(HUGE_VAL);
    if (is_last && !settings_.screenshot_file.empty()) save_screenshot();
    SDL_RenderPresent(renderer_.get());
    return !is_last;
  }

  [[nodiscard]] std::string outcome(double seconds) const {
    const volley_status& status = mirror_.status;
    if (status.state == VOLLEY_ENDED && status.ending != VOLLEY_ENDING_MATCH_OVER)
      throw std::runtime_error(status.reason);
    if (settings_.spectates)
      return fmt::format("{}watched {} frames in {:.1f} s\n", results_, frames_played_, seconds);
    return fmt::format("{}played {} frames in {:.1f} s, walked {:.0f} units and fired {} shots\n",
                       results_, frames_played_, seconds, walked_, shots_);
  }

 private:
  void run_commands(const Commands& commands) {
    if (commands.toggles_overlay) hud_.shows_overlay = !hud_.shows_overlay;
    if (commands.follows_next) mirror_.follow_next();
    if (commands.toggles_full_screen) {
      const Uint32 flags = SDL_GetWindowFlags(window_.get());
      SDL_SetWindowFullscreen(
          window_.get(), (flags & SDL_WINDOW_FULLSCREEN) != 0 ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
    const std::optional<int> choice =
        commands.clicks ? hud_.choice_at(mouse_pixel(), painter_.pixels()) : std::nullopt;
    hud_.notices.choose(commands.choice.value_or(choice.value_or(0)), mirror_);
    if (commands.confirms && mirror_.status.state == VOLLEY_ENDED) {
      hud_.notices = Notices();
      mirror_.join();
    }
  }

  [[nodiscard]] Point mouse_pixel() const {
    int width = 0;
    SDL_GetWindowSize(window_.get(), &width, nullptr);
    return controls_.mouse() * (painter_.pixels().x / static_cast<float>(std::max(width, 1)));
  }

  [[nodiscard]] Point pointed() const {
    return camera_.transform().from_pixels(mouse_pixel()) - last_place_.value_or(Point{});
  }

  void keep_count() {
    if (mirror_.status.state == VOLLEY_PLAYING) ++frames_played_;
    for (const volley_event& event : mirror_.events) {
      if (event.type == VOLLEY_EVENT_SHOT) ++shots_;
      if (event.type == VOLLEY_EVENT_LEVEL) last_place_.reset();
      if (event.type == VOLLEY_EVENT_RESULT)
        results_ += fmt::format("match over: {}\n", plain_text(event.json));
    }
    const volley_player* player = mirror_.own();
    if (player == nullptr || player->health == 0) {
      last_place_.reset();
      return;
    }
    walked_ += (place_of(*player) - last_place_.value_or(place_of(*player))).length();
    last_place_ = place_of(*player);
  }

  void draw(float now, float seconds) {
    painter_.start_frame(palette::beyond);
    camera_.update(mirror_, painter_.pixels(), seconds);
    painter_.set_transform(camera_.transform());
    if (mirror_.has_game()) draw_scene(painter_, mirror_, effects_, now);
    hud_.draw(painter_, mirror_);
    if (controls_.aims_with_mouse() && !settings_.spectates) {
      const Point sight = Hud::transform_for(painter_.pixels()).from_pixels(mouse_pixel());
      painter_.arc(sight, 9, 2, palette::white);
      painter_.sprite(Sprite::disc, sight, 2, palette::white);
    }
    painter_.end_frame();
  }

  void save_screenshot() {
    const Point size = painter_.pixels();
    const auto picture =
        own(SDL_CreateRGBSurfaceWithFormat(0, static_cast<int>(size.x), static_cast<int>(size.y),
                                           24, SDL_PIXELFORMAT_BGR24),
            SDL_FreeSurface, "take a screenshot");
    if (SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_BGR24, picture->pixels,
                             picture->pitch) != 0 ||
        SDL_SaveBMP(picture.get(), settings_.screenshot_file.c_str()) != 0) {
      throw_sdl_error("save the screenshot");
    }
  }

  const Settings& settings_;
  Mirror mirror_;
  Libraries libraries_;
  Owned<SDL_Window> window_ =
      own(SDL_CreateWindow("Volley", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                           SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
          SDL_DestroyWindow, "open a window");
  Owned<SDL_Renderer> renderer_ =
      own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer,
          "draw in the window");
  Painter painter_{renderer_.get(), settings_.font_file};
  Controls controls_;
  Camera camera_;
  Effects effects_;
  Hud hud_;

  std::optional<Point> last_place_;  // The player's last position, while alive.
  std::int64_t frames_played_ = 0;
  std::int64_t shots_ = 0;
  double walked_ = 0;
  std::string results_;
};

}  // namespace

std::string play(const Settings& settings) {
  Game game(settings);
  SDL_ShowCursor(SDL_DISABLE);
  const auto start = std::chrono::steady_clock::now();
  for (Seconds last{};;) {
    std::this_thread::sleep_until(start + last + shortest_frame);
    const Seconds now = std::chrono::steady_clock::now() - start;
    if (!game.run_frame(now.count(), static_cast<float>((now - last).count())))
      return game.outcome(now.count());
    last = now;
  }
}

}  // namespace volley::window
