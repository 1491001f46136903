// Keyboard, mouse and gamepad, as the player's input and as commands to the window.
#pragma once

#include <array>
#include <bitset>
#include <optional>

#include <volley.h>

#include "client_stub/window/plane.hpp"
#include "client_stub/window/sdl.hpp"

namespace volley::window {

/// The keys of the buttons that a game adds to fire, alt_fire and dash, in its order.
inline constexpr std::array extra_keys{SDL_SCANCODE_R, SDL_SCANCODE_Q, SDL_SCANCODE_E,
                                       SDL_SCANCODE_F, SDL_SCANCODE_C};
constexpr std::size_t first_extra_button = 3;

/// What was pressed since the last frame.
struct Commands {
  bool quits = false;
  bool confirms = false;
  bool follows_next = false;
  bool toggles_overlay = false;
  bool toggles_full_screen = false;
  std::optional<int> choice;  // The offered choice that was picked, counting from 1.
  bool clicks = false;
};

class Controls {
 public:
  /// Consumes all of SDL's pending events.
  [[nodiscard]] Commands poll();

  /// `pointed` is the offset from the player to the point under the mouse, in world units.
  [[nodiscard]] volley_input input(Point pointed);

  /// The mouse's position in window coordinates, which are not pixels on a high-DPI display.
  [[nodiscard]] Point mouse() const { return mouse_; }
  [[nodiscard]] bool aims_with_mouse() const { return aims_with_mouse_; }

 private:
  void press_key(SDL_Scancode key, Commands& commands);
  void press_pad(int button, Commands& commands);
  void open_pad();
  [[nodiscard]] std::uint32_t extra_buttons() const;
  [[nodiscard]] Point stick(SDL_GameControllerAxis x, SDL_GameControllerAxis y) const;
  [[nodiscard]] bool is_pulled(SDL_GameControllerAxis trigger) const;

  Owned<SDL_GameController> pad_{nullptr, SDL_GameControllerClose};
  std::bitset<SDL_NUM_SCANCODES> keys_;
  Point mouse_;
  std::uint32_t mouse_buttons_ = 0;
  std::uint32_t tapped_ = 0;  // Buttons pressed in this frame, even if already released.
  bool aims_with_mouse_ = true;
  float pad_aim_ = 0;
};

}  // namespace volley::window
