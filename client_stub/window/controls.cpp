#include "client_stub/window/controls.hpp"

#include <utility>

namespace volley::window {
namespace {

constexpr float dead_zone = 0.25F;

std::uint32_t button_of_mouse(int button) {
  if (button == SDL_BUTTON_LEFT) return VOLLEY_FIRE;
  return button == SDL_BUTTON_RIGHT ? VOLLEY_ALT_FIRE : 0;
}

}  // namespace

Commands Controls::poll() {
  Commands commands;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    switch (event.type) {
      case SDL_QUIT: commands.quits = true; break;
      case SDL_KEYDOWN:
        if (event.key.repeat == 0) press_key(event.key.keysym.scancode, commands);
        break;
      case SDL_KEYUP: keys_.reset(event.key.keysym.scancode); break;
      case SDL_MOUSEMOTION:
        mouse_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
        aims_with_mouse_ = true;
        break;
      case SDL_MOUSEBUTTONDOWN:
        mouse_buttons_ |= button_of_mouse(event.button.button);
        tapped_ |= mouse_buttons_;
        commands.clicks = true;
        break;
      case SDL_MOUSEBUTTONUP: mouse_buttons_ &= ~button_of_mouse(event.button.button); break;
      case SDL_CONTROLLERBUTTONDOWN: press_pad(event.cbutton.button, commands); break;
      case SDL_CONTROLLERDEVICEADDED:
      case SDL_CONTROLLERDEVICEREMOVED: open_pad(); break;
      default: break;
    }
  }
  return commands;
}

// Uses scancodes, so that WASD is the same four keys in any keyboard layout.
void Controls::press_key(SDL_Scancode key, Commands& commands) {
  keys_.set(key);
  tapped_ |= extra_buttons();
  if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) commands.choice = key - SDL_SCANCODE_1 + 1;
  if (key == SDL_SCANCODE_SPACE || key == SDL_SCANCODE_LSHIFT) tapped_ |= VOLLEY_DASH;
  if (key == SDL_SCANCODE_SPACE) commands.follows_next = true;
  if (key == SDL_SCANCODE_ESCAPE) commands.quits = true;
  if (key == SDL_SCANCODE_RETURN) commands.confirms = true;
  if (key == SDL_SCANCODE_TAB) commands.toggles_overlay = true;
  if (key == SDL_SCANCODE_F11) commands.toggles_full_screen = true;
}

void Controls::press_pad(int button, Commands& commands) {
  if (button == SDL_CONTROLLER_BUTTON_A) commands.follows_next = true;
  switch (button) {
    case SDL_CONTROLLER_BUTTON_A:
    case SDL_CONTROLLER_BUTTON_LEFTSHOULDER: tapped_ |= VOLLEY_DASH; break;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: commands.choice = 1; break;
    case SDL_CONTROLLER_BUTTON_DPAD_UP: commands.choice = 2; break;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: commands.choice = 3; break;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: commands.choice = 4; break;
    case SDL_CONTROLLER_BUTTON_START: commands.confirms = true; break;
    case SDL_CONTROLLER_BUTTON_BACK: commands.toggles_overlay = true; break;
    default: break;
  }
}

void Controls::open_pad() {
  pad_.reset();
  for (int index = 0; index < SDL_NumJoysticks() && !pad_; ++index) {
    pad_.reset(SDL_GameControllerOpen(index));
  }
}

std::uint32_t Controls::extra_buttons() const {
  constexpr std::array on_pad{SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_Y,
                              SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                              SDL_CONTROLLER_BUTTON_LEFTSTICK};
  std::uint32_t buttons = 0;
  for (std::size_t extra = 0; extra < extra_keys.size(); ++extra) {
    if (keys_[extra_keys[extra]] ||
        (pad_ && SDL_GameControllerGetButton(pad_.get(), on_pad[extra]) != 0))
      buttons |= 1U << (first_extra_button + extra);
  }
  return buttons;
}

Point Controls::stick(SDL_GameControllerAxis x, SDL_GameControllerAxis y) const {
  if (!pad_) return {};
  const Point tilt = Point{static_cast<float>(SDL_GameControllerGetAxis(pad_.get(), x)),
                           static_cast<float>(SDL_GameControllerGetAxis(pad_.get(), y))} *
                     (1.0F / SDL_JOYSTICK_AXIS_MAX);
  return tilt.length() > dead_zone ? tilt : Point{};
}

bool Controls::is_pulled(SDL_GameControllerAxis trigger) const {
  return pad_ && SDL_GameControllerGetAxis(pad_.get(), trigger) > SDL_JOYSTICK_AXIS_MAX * 2 / 3;
}

volley_input Controls::input(Point pointed) {
  const auto held = [this](SDL_Scancode letter, SDL_Scancode arrow) {
    return keys_[letter] || keys_[arrow] ? 1.0F : 0.0F;
  };
  const Point move =
      Point{held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
            held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - held(SDL_SCANCODE_W, SDL_SCANCODE_UP)} +
      stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);

  std::uint32_t buttons = mouse_buttons_ | extra_buttons() | std::exchange(tapped_, 0);
  if (is_pulled(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)) buttons |= VOLLEY_FIRE;
  if (is_pulled(SDL_CONTROLLER_AXIS_TRIGGERLEFT)) buttons |= VOLLEY_ALT_FIRE;
  if (const Point aim = stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
      aim.length() > 0) {
    aims_with_mouse_ = false;
    pad_aim_ = aim.angle();
    buttons |= VOLLEY_FIRE;
  }
  return {.move_x = move.x,
          .move_y = move.y,
          .aim = aims_with_mouse_ ? pointed.angle() : pad_aim_,
          .aim_distance = aims_with_mouse_ ? pointed.length() : 0,
          .buttons = buttons};
}

}  // namespace volley::window
