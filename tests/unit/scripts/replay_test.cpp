// Recording a match, and what becomes of a replay that is cut, damaged or old.

#include <set>

#include <sys/stat.h>
#include <zlib.h>

#include "server/replay/playback.hpp"
#include "server/replay/recorder.hpp"
#include "server/replay/records.hpp"
#include "server/replay/steps.hpp"
#include "server/sim/state_hash.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

class Replays : public testing::Test {
 protected:
  Replays() : bytes(record(200)) {}

  // Two players in a fight, with a pause, a level change, a leave and deferrals.
  std::string record(int steps) {
    const auto game = std::make_shared<content::Game>(scripted_game(
        {{"more.toml", "levels.cave.arena = { width = 100, height = 100 }"}, {"rules.lua", R"(
      events.on("message", function(_, name, value) game[name](value) end)
      events.on("hit", function(hit) hit.damage = game.settings.damage + math.random(9) end))"}}));
    const TemporaryFolder kept;
    {
      replay::DiskWriter disk_writer;
      results::Writer results(kept.path());
      script::Match match(game, 5, R"({"damage": 20})");
      match.world().lists_damage = true;
      replay::Recorder recorder({&disk_writer, kept.path(), &results}, "a/../room", *game, 5,
                                R"({"damage": 20})");
      for (int step = 0; step < steps && !match.is_over(); ++step) {
        const sim::TickInput input = input_for(step);
        match.step(input);
        recorder.record(input, match);
      }
      if (match.output().result) recorder.write_result(match);
    }
    std::map<std::string, std::string> by_type;
    for (const auto& entry : std::filesystem::directory_iterator(kept.path()))
      EXPECT_TRUE(by_type.emplace(entry.path().extension(), read_file(entry.path())).second);
    result = by_type[".json"];
    return by_type[".replay"];
  }

  static sim::TickInput input_for(int step) {
    sim::TickInput input{
        .intents = {{0, {.aim = Angle::degrees(step * 37), .buttons = fire_button}}}};
    if (step == 0) input.joins = {{.seat = 0, .name = "Ada"}, {.seat = 1, .name = "Grace"}};
    if (step == 5) input.messages = {{0, "change_level", R"("cave")"}};
    if (step == 9) input.messages = {{1, "pause", "0.1"}};
    for (std::uint32_t id = 0; step < 40 && id < 40; ++id) input.deferrals.push_back({{id}, 0b10});
    if (step == 180) input.leaves = {1};
    if (step == 180) input.messages = {{1, "send", R"("goodbye")"}};
    if (step == 190) input.messages = {{0, "finish", R"({"won": 1})"}};
    return input;
  }

  std::string play(const std::string& content, bool lists = false) {
    std::ostringstream out;
    verdict = replay::play_back(folder.write("match.replay", content), lists, out);
    return out.str();
  }

  // Changes the bytes in a record, and mends its checksum.
  std::string edited(std::string_view from, std::string_view to) {
    std::string content = bytes;
    const std::size_t at = content.find(from);
    content.replace(at, from.size(), to);
    mend(content, at);
    return content;
  }

  static std::string from_version(std::string content, std::uint32_t version) {
    const std::size_t header = replay::file_start().size() + 8;
    auto& table = *flatbuffers::GetMutableRoot<flatbuffers::Table>(&content[header]);
    EXPECT_TRUE(table.SetField<std::uint32_t>(replay::stored::Header::VT_SIMULATION, version));
    mend(content, header);
    return content;
  }

  static std::string listing_in(const std::string& said) {
    return said.substr(0, said.find("confirmed"));
  }

  static void mend(std::string& content, std::size_t at) {
    std::uint32_t size = 0;
    std::size_t start = replay::file_start().size();
    for (; std::memcpy(&size, &content[start], 4), start + 8 + size <= at;) start += 8 + size;
    const auto checksum = static_cast<std::uint32_t>(
        crc32(0, reinterpret_cast<const Bytef*>(&content[start + 8]), size));
    std::memcpy(&content[start + 4], &checksum, 4);
  }

  TemporaryFolder folder;
  std::string result;
  std::string bytes;
  replay::Verdict verdict = replay::Verdict::differs;
};

TEST_F(Replays, RunsAgainWithoutTheGamesFolderAndListsItsHitsAndDeaths) {
  const std::string said = play(bytes, true);
  EXPECT_EQ(verdict, replay::Verdict::confirmed) << said;
  EXPECT_THAT(said,
              testing::ContainsRegex(
                  R"(tick [0-9]+: player "Grace" dies of 2[0-9] by "shot" from player "Ada")"));
  EXPECT_THAT(said, HasSubstr(R"(185 ticks)"));
  EXPECT_THAT(said, HasSubstr(R"(the result was "{\"won\":1}")"));
  EXPECT_THAT(result, testing::ContainsRegex(
                          R"("room":"a/../room",.*-a----room-.*\.replay","result":\{"won":1\}\})"));
  EXPECT_THAT(bytes, testing::Not(HasSubstr(std::filesystem::temp_directory_path().string())));
}

TEST(Results, NameTheReplayOfAMatchThatItsFirstJoinEnds) {
  const auto game = std::make_shared<content::Game>(
      scripted_game({{"rules.lua", "events.on('join', function() game.finish({}) end)"}}));
  const TemporaryFolder replays;
  const TemporaryFolder results;
  {
    replay::DiskWriter disk_writer;
    results::Writer result_writer(results.path());
    script::Match match(game, 1, {});
    replay::Recorder recorder(
        {.disk_writer = &disk_writer, .replays = replays.path(), .results = &result_writer}, "room",
        *game, 1, {});
    const sim::TickInput input{.joins = {{}}};
    match.step(input);
    recorder.record(input, match);
    recorder.write_result(match);
  }
  const auto only_file_in = [](const TemporaryFolder& folder) {
    return std::filesystem::directory_iterator(folder.path())->path();
  };
  EXPECT_THAT(read_file(only_file_in(results)),
              HasSubstr(only_file_in(replays).filename().string()));
}

TEST(Recording, UnusedRoomOfALargeGameLeavesNoFile) {
  const std::string filler(600 << 10, 'x');
  const content::Game game =
      scripted_game({{"more.toml", "# " + filler}, {"rules.lua", "-- " + filler}});
  const TemporaryFolder kept;
  {
    replay::DiskWriter disk_writer;
    const replay::Recorder recorder({.disk_writer = &disk_writer, .replays = kept.path()}, "room",
                                    game, 1, {});
  }
  EXPECT_TRUE(std::filesystem::is_empty(kept.path()));
}

TEST_F(Replays, NamesTheFirstTickThatDiffers) {
  const std::string listing = play(bytes, true);
  const std::size_t first_hit = listing.find("tick ");
  const std::string tick = listing.substr(first_hit, listing.find(':', first_hit) - first_hit);
  EXPECT_THAT(play(edited(R"("damage": 20)", R"("damage": 21)")),
              HasSubstr(tick + " is the first that differs"));
  EXPECT_EQ(verdict, replay::Verdict::differs);
}

TEST_F(Replays, OneThatIsCutAnywhereRunsUpToTheCut) {
  std::set<std::string> endings;
  for (std::size_t size = bytes.size() - 1; size > 2000; size -= 397) {
    const std::string said = play(bytes.substr(0, size));
    ASSERT_EQ(verdict, replay::Verdict::confirmed);
    ASSERT_THAT(said, HasSubstr("the file was cut short there"));
    endings.insert(said);
  }
  EXPECT_EQ(endings.size(), 8U);
}

TEST_F(Replays, OneFromANewerSimulationIsListedAndNotRun) {
  const std::string listing = listing_in(play(bytes, true));
  const std::string said = play(from_version(bytes, sim::version + 1), true);
  EXPECT_EQ(verdict, replay::Verdict::other_version);
  EXPECT_THAT(said, testing::StartsWith(listing + "not run again"));
}

TEST_F(Replays, OneFromAnOlderSimulationIsConfirmedByItsHitsDeathsAndResult) {
  const std::string listing = listing_in(play(bytes, true));
  const std::string said = play(from_version(bytes, sim::version - 1), true);
  EXPECT_EQ(verdict, replay::Verdict::confirmed);
  EXPECT_THAT(said, testing::StartsWith(listing + "confirmed: every hit and death"));
}

TEST_F(Replays, OlderOneThatPlaysDifferentlyNowSaysWhereAndIsStillListed) {
  const std::string listing = listing_in(play(bytes, true));
  const std::size_t first_hit = listing.find("tick ");
  const std::string tick = listing.substr(first_hit, listing.find(':', first_hit) - first_hit);
  const auto play_edited = [&](std::string_view from, std::string_view to) {
    return play(from_version(edited(from, to), sim::version - 1), true);
  };

  EXPECT_THAT(
      play_edited(R"("damage": 20)", R"("damage": 21)"),
      testing::StartsWith(listing + tick + " is the first that differs\nit plays differently"));
  EXPECT_EQ(verdict, replay::Verdict::other_version);
  EXPECT_THAT(play_edited(R"({"won": 1})", R"({"won": 2})"),
              testing::StartsWith(listing + "the result differs"));
  EXPECT_EQ(verdict, replay::Verdict::other_version);
}

TEST_F(Replays, FileThatIsDamagedOrNoReplayIsRefusedWithTheReason) {
  std::string flipped = bytes;
  flipped[bytes.size() - 50] ^= 1;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "this is no Volley replay"},
      {replaced(bytes, "VOLLEYRP\x01", "VOLLEYRP\x02"), "its format is 2, and this server reads 1"},
      {bytes.substr(0, 100), "it was cut short before its game"},
      {flipped, "it is damaged at byte"},
      {edited(std::string_view("\x09\0\0\0more.toml", 13),
              std::string_view("\x09\0\0\0../e.toml", 13)),
       "outside the game's folder"},
  };
  for (const auto& [content, words] : cases) {
    EXPECT_THAT([&] { play(content); },
                testing::ThrowsMessage<replay::BadReplay>(HasSubstr(words)));
  }
}

TEST(DiskWriter, StuckDiskHoldsUpNoAppendAndItsFileIsGivenUpAndCounted) {
  const TemporaryFolder folder;
  // Opening it blocks until something reads.
  ASSERT_EQ(mkfifo(folder.path("stuck").c_str(), S_IRWXU), 0);
  replay::DiskWriter disk_writer(1000);
  const auto file = replay::DiskWriter::file(folder.path("stuck"));
  EXPECT_TRUE(disk_writer.append(file, std::string(600, 'x')));
  EXPECT_FALSE(disk_writer.append(file, std::string(600, 'y')));
  EXPECT_FALSE(disk_writer.append(file, "z"));
  EXPECT_EQ(disk_writer.files_given_up(), 1U);
  EXPECT_EQ(read_file(folder.path("stuck")), std::string(600, 'x'));
}

TEST(DiskWriter, FullDiskCostsOnlyItsOwnFile) {
  const TemporaryFolder folder;
  {
    replay::DiskWriter disk_writer;
    const auto full = replay::DiskWriter::file("/dev/full");
    while (disk_writer.append(full, "x")) std::this_thread::yield();
    EXPECT_EQ(disk_writer.files_given_up(), 1U);
    EXPECT_TRUE(disk_writer.append(replay::DiskWriter::file(folder.path("other")), "whole"));
  }
  EXPECT_EQ(read_file(folder.path("other")), "whole");
}

}  // namespace
}  // namespace volley::test
