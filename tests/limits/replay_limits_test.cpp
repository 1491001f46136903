// Replays that no server wrote: small ones that unfold hugely, and ones that reach for other files.
#include "server/replay/records.hpp"
#include "server/replay/steps.hpp"
#include "server/sim/state_hash.hpp"
#include "tests/limits/capped.hpp"

namespace volley::test {
namespace {

namespace stored = replay::stored;

class ReplayLimits : public testing::Test {
 protected:
  using Text = flatbuffers::Offset<flatbuffers::String>;
  using File = flatbuffers::Offset<stored::File>;

  template <class Root>
  std::string record(flatbuffers::Offset<Root> root) {
    builder.Finish(root);
    const std::string bytes = replay::framed({builder.GetBufferPointer(), builder.GetSize()});
    builder.Clear();
    return bytes;
  }

  File file(const std::string& path, const std::string& text) {
    return stored::CreateFileDirect(builder, path.c_str(), text.c_str());
  }

  std::string header(std::vector<File> files = {}, const std::vector<Text>& bullets = {},
                     const std::string& more_game = "") {
    files.push_back(
        file("game.toml", "arena = { width = 500, height = 500 }" + (least_cast + more_game)));
    const std::vector<Text> none;
    return record(stored::CreateHeaderDirect(builder, sim::version, "game", "room", 0, 60, 1, "",
                                             "game.toml", &files, &bullets, &none));
  }

  std::string chunk(flatbuffers::Offset<stored::Step> step, std::size_t times) {
    const std::vector steps(times, step);
    return record(stored::CreateChunkDirect(builder, &steps));
  }

  [[nodiscard]] std::string play(const std::string& records) const {
    return run_capped("replay", folder.write("replay", replay::file_start() + records));
  }

  const std::string mebibyte = std::string(1 << 20, 'x');
  TemporaryFolder folder;
  flatbuffers::FlatBufferBuilder builder;
};

TEST_F(ReplayLimits, HeaderThatUnfoldsIsRefused) {
  EXPECT_EQ(play(header({file("a", mebibyte)})), "0 ");
  expect_refusal(play(header(std::vector(4000, file("a", mebibyte)))), "unfolds to more than");
  expect_refusal(play(header(std::vector(4096, file("a", "")))), "more files or kinds");
  expect_refusal(play(header({}, std::vector(9999, builder.CreateString(mebibyte)))),
                 "more files or kinds");
  expect_refusal(play(header({}, {builder.CreateString(mebibyte)})), "longer than 64 bytes");
  expect_refusal(play(header({file(repeated("a/", 33) + "a", "")})), "over 32 folders deep");
}

TEST_F(ReplayLimits, ChunkThatUnfoldsIsRefused) {
  const std::string start = header();
  expect_refusal(play(start + chunk(stored::CreateStep(builder), 241)), "more than 240 steps");

  const std::vector<stored::DamageEvent> damage_events(100'000);
  expect_refusal(
      play(start + chunk(stored::CreateStepDirect(builder, 1, 0, nullptr, &damage_events), 240)),
      "unfolds to more than");

  const std::vector messages(9999, stored::CreateMessageDirect(builder, 0, "a", mebibyte.c_str()));
  expect_refusal(play(start + chunk(stored::CreateStepDirect(builder, 1, 0, nullptr, nullptr,
                                                             nullptr, nullptr, nullptr, &messages),
                                    1)),
                 "unfolds to more than");

  const std::vector joins(9999, stored::CreateJoinDirect(builder, 0, false, mebibyte.c_str()));
  expect_refusal(
      play(start +
           chunk(stored::CreateStepDirect(builder, 1, 0, nullptr, nullptr, nullptr, &joins), 1)),
      "longer than 64 bytes");
}

TEST_F(ReplayLimits, HugeRecordIsRefusedUnread) {
  const std::string path = folder.write("replay", replay::file_start() + "\xff\xff\xff\x6f");
  std::filesystem::resize_file(path, std::uintmax_t{2} << 30);
  expect_refusal(run_capped("replay", path), "larger than the limit of 96 MiB");
}

TEST_F(ReplayLimits, ItsGameReadsNoFileThatItDidNotBring) {
  const std::string secret = folder.write("secret", "open sesame");
  for (const std::string& path : {secret, repeated("../", 20) + secret}) {
    for (const std::string& key :
         {"include = ['" + path + "']", "levels.cave.arena.map = '" + path + "'"}) {
      const std::string said = play(header({}, {}, key));
      expect_refusal(said, "secret: it is outside the game's folder");
      EXPECT_THAT(said, testing::Not(HasSubstr("sesame")));
    }
  }
}

}  // namespace
}  // namespace volley::test
