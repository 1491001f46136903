// Replay files. Each record gets its size and checksum here, so that a change to it is read.
#include <sstream>

#include "server/replay/playback.hpp"
#include "server/replay/recorder.hpp"
#include "server/replay/records.hpp"
#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/target.hpp"

namespace volley::fuzz {
namespace {

enum class Stretch : std::uint8_t { record, unframed, count };

sim::TickInput input_at(std::uint16_t step) {
  sim::TickInput input{
      .intents = {{0, {.aim = Angle::degrees(step * 37), .buttons = fire_button}}}};
  if (step == 0) input.joins = {{.seat = 0, .name = "Ada"}, {.seat = 1, .name = "Grace"}};
  if (step == 2) input.messages = {{1, "pause", "[1, {}]"}};
  if (step == 3) input.reconnections = {1};
  if (step < 4) input.deferrals = {{{1}, 0b10}, {{3}, 0b11}};
  if (step == 7) input.messages = {{0, "level", "null"}};
  if (step == 9) input.leaves = {1};
  return input;
}

std::string recorded(const std::shared_ptr<const content::Game>& game) {
  const test::TemporaryFolder folder;
  {
    replay::DiskWriter disk_writer;
    script::Match match(game, 5, R"({"a": 1})");
    match.world().lists_damage = true;
    replay::Recorder recorder({&disk_writer, folder.path(), {}}, "room", *game, 5, R"({"a": 1})");
    for (std::uint16_t step = 0; step < 12; ++step) {
      match.step(input_at(step));
      recorder.record(input_at(step), match);
    }
  }
  return test::read_file(std::filesystem::directory_iterator(folder.path())->path());
}

Inputs replay_seeds() {
  const std::string echo = test::read_file(VOLLEY_SOURCE_DIR "/tests/fuzz/echo/game.toml");
  const std::string quick = "tick_rate = 10\npools.enemy_bullets.soft_cap = 10\n# ";
  Inputs seeds;
  for (const content::Game& game :
       {game_called("echo"), test::game_from(test::replaced(echo, "scripts.rules", quick))}) {
    const std::string file = recorded(std::make_shared<content::Game>(game));
    link::Reader in(bytes_of(file));
    std::string seed = piece(Stretch::unframed, text_of(in.bytes(replay::file_start().size())));
    while (!in.rest().empty()) {
      const auto size = in.number<std::uint32_t>();
      in.number<std::uint32_t>();
      seed += piece(Stretch::record, text_of(in.bytes(size)));
    }
    seeds.push_back(seed);
  }
  return seeds;
}

bool run_replay(std::string_view input) {
  static const test::TemporaryFolder folder;
  std::string file;
  for (const auto& [kind, body] : pieces_of<Stretch>(input))
    file += kind == Stretch::record ? replay::framed(bytes_of(body)) : std::string(body);
  std::ostringstream out;
  try {
    return replay::play_back(folder.write("match.replay", file), true, out) ==
           replay::Verdict::confirmed;
  } catch (const replay::BadReplay&) {
    return false;
  }
}

}  // namespace

Target replay_target() { return {"replay", replay_seeds, run_replay}; }

}  // namespace volley::fuzz
