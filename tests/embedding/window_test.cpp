// The window's controls and words, with no display. .ci/embedding plays it on a real one.
#include <gmock/gmock.h>

#include "client_stub/window/controls.hpp"
#include "client_stub/window/hud.hpp"
#include "tests/integration/running_server.hpp"

namespace volley::window {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class WindowControls : public testing::Test {
 protected:
  void SetUp() override {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
    controls.emplace();
  }
  void TearDown() override {
    controls.reset();
    SDL_Quit();
  }

  static void push_key(Uint32 type, SDL_Scancode key) {
    SDL_Event event{.key = {.type = type, .keysym = {.scancode = key}}};
    SDL_PushEvent(&event);
  }

  std::optional<Controls> controls;
};

TEST_F(WindowControls, KeysMoveAndATapInsideOneFrameCountsOnce) {
  push_key(SDL_KEYDOWN, SDL_SCANCODE_W);
  push_key(SDL_KEYDOWN, SDL_SCANCODE_RIGHT);
  push_key(SDL_KEYDOWN, SDL_SCANCODE_2);
  push_key(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
  push_key(SDL_KEYUP, SDL_SCANCODE_SPACE);
  EXPECT_EQ(controls->poll().choice, 2);
  const volley_input input = controls->input({0, 50});
  EXPECT_THAT((std::array{input.move_x, input.move_y, input.aim, input.aim_distance}),
              ElementsAre(1, -1, testing::FloatEq(full_turn / 4), 50));
  EXPECT_EQ(input.buttons, VOLLEY_DASH);
  EXPECT_EQ(controls->input({}).buttons, 0U);
}

TEST_F(WindowControls, AGamepadCanBePluggedInAndPulledOut) {
  const int index = SDL_JoystickAttachVirtual(
      SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
  const auto pad = own(SDL_JoystickOpen(index), SDL_JoystickClose, "make a gamepad");
  std::ignore = controls->poll();
  SDL_JoystickSetVirtualAxis(pad.get(), SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
  SDL_JoystickSetVirtualAxis(pad.get(), SDL_CONTROLLER_AXIS_RIGHTX, -SDL_JOYSTICK_AXIS_MAX);
  SDL_JoystickSetVirtualButton(pad.get(), SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
  EXPECT_EQ(controls->poll().choice, 3);
  const volley_input input = controls->input({});
  EXPECT_FLOAT_EQ(input.move_y, 1);
  EXPECT_FLOAT_EQ(input.aim, full_turn / 2);
  EXPECT_EQ(input.buttons, VOLLEY_FIRE);

  SDL_JoystickDetachVirtual(index);
  std::ignore = controls->poll();
  EXPECT_EQ(controls->input({}).move_y, 0);
}

TEST(WindowWords, AnyJsonBecomesOneShortLine) {
  EXPECT_EQ(plain_text(R"("Wave {2}\n%s")"), "Wave {2} %s");
  EXPECT_EQ(plain_text(R"({"red":[1,2.5],"won":true})"), "red 1, 2.5, won yes");
  EXPECT_THAT(figures_in(R"({"crew":[{"kills":3,"name":"Bo"}],"wave":2})"),
              ElementsAre(Figure{"wave", "2"}, Figure{"", "Bo, kills 3"}));
  EXPECT_EQ(plain_text("{oops"), "?");
  std::string long_text = "a";
  for (int letter = 0; letter < 200; ++letter) long_text += "é";
  EXPECT_EQ(plain_text(('"' + long_text + '"').c_str()), long_text.substr(0, 119) + "…");
}

TEST(WindowWords, AnOfferStaysUntilItsAnswerIsSent) {
  const Settings settings;
  Mirror mirror(settings);
  Hud hud;
  const auto tell = [&](const char* name, const char* json) {
    hud.notices.take({.name = name, .json = json, .type = VOLLEY_EVENT_MESSAGE}, mirror);
  };
  tell("status", R"({"level":3})");
  tell("choose", R"(["Faster","Wider","Tougher"])");
  EXPECT_THAT(hud.notices.own_figures, ElementsAre(Figure{"level", "3"}));
  EXPECT_EQ(hud.choice_at({1280, 1350}, {2560, 1440}), 2);
  EXPECT_EQ(hud.choice_at({1280, 700}, {2560, 1440}), std::nullopt);
  hud.notices.choose(2, mirror);
  EXPECT_THAT(hud.notices.choices, ElementsAre("Faster", "Wider", "Tougher"));
  tell("choose", "7");
  EXPECT_TRUE(hud.notices.choices.empty());
}

TEST(WindowCommand, ItSaysWhatIsWrongWithItsFlagsOrItsFont) {
  const test::RunningServer server;
  test::Process with_bots = server.client({"play", "--bots", "2"});
  EXPECT_EQ(with_bots.exit_code(), 2);
  EXPECT_THAT(with_bots.err(), HasSubstr("--bots: is for bots"));

  test::Process without_font(VOLLEY_CLIENT,
                             {"play", "--server", server.url().authority(), "--font", "absent.ttf"},
                             {"SDL_VIDEODRIVER=dummy", "SDL_RENDER_DRIVER=software"});
  EXPECT_EQ(without_font.exit_code(), 1);
  EXPECT_THAT(without_font.err(), HasSubstr("cannot read the font absent.ttf"));
}

}  // namespace
}  // namespace volley::window
