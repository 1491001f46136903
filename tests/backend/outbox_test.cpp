// The order and the bounds of what waits for the disk and for the backend.
#include <gmock/gmock.h>

#include "server/results/writer.hpp"
#include "tests/integration/process.hpp"
#include "tests/support/captured_log.hpp"

namespace volley::test {
namespace {

using results::Outbox;

// Delivers all that it gives, and returns the ids in that order.
std::string ids_from(Outbox& outbox) {
  std::string ids;
  for (Words names; !(names = outbox.next_files()).empty();) {
    ids += Outbox::id_in(names[0]);
    outbox.remove(names[0], Outbox::Fate::delivered);
  }
  return ids;
}

void store(const TemporaryFolder& folder, Outbox& outbox, const std::string& id,
           const std::string& room) {
  const std::string name = outbox.name_for(id, room);
  folder.put("outbox/" + name, id);
  outbox.add(name);
}

TEST(Outbox, OffersOneFileOfEachRoomAtATime) {
  const TemporaryFolder folder;
  Outbox outbox(folder.path());
  for (const char* id : {"z", "y"}) store(folder, outbox, id, "first");
  store(folder, outbox, "x", "second");
  EXPECT_THAT(outbox.next_files(),
              testing::ElementsAre(testing::EndsWith("-z.json"), testing::EndsWith("-x.json")));
  EXPECT_EQ(ids_from(outbox), "zyx");
  EXPECT_EQ(read_file(folder.path("y.json")), "y");
}

TEST(Outbox, KeepsItsOrderOverARestartThoughTheClockHasGoneBackAndPassesOverStrayFiles) {
  const TemporaryFolder folder;
  for (const char* name :
       {"9000000000000000-00000000-a.json", "9000000000000001-00000000-b.json.part",
        "._9000000000000000-00000000-a.json", "notes-that-someone-has-left-here.json"})
    folder.put(std::string("outbox/") + name, "{}");
  Outbox outbox(folder.path());
  store(folder, outbox, "c", "room");
  EXPECT_EQ(outbox.waiting(), 2U);
  EXPECT_EQ(ids_from(outbox), "ac");
}

TEST(Outbox, FilesBeyondItsListAreCountedAndComeInTheirTurn) {
  const TemporaryFolder folder;
  Outbox outbox(folder.path(), 2);
  for (const char* id : {"a", "b", "c", "d", "e"}) store(folder, outbox, id, "room");
  outbox.remove(outbox.next_files().at(0), Outbox::Fate::delivered);
  store(folder, outbox, "f", "room");
  EXPECT_EQ(outbox.waiting(), 5U);
  EXPECT_EQ(ids_from(outbox), "bcdef");
  EXPECT_EQ(outbox.waiting(), 0U);
}

TEST(Outbox, TenThousandThatWaitStopNewPlayers) {
  const TemporaryFolder folder;
  Outbox outbox(folder.path());
  for (int file = 1; file < 10'000; ++file) outbox.add(outbox.name_for("id", "room"));
  EXPECT_FALSE(outbox.is_backed_up());
  outbox.add(outbox.name_for("id", "room"));
  EXPECT_TRUE(outbox.is_backed_up());
}

TEST(Outbox, FileThatTheDiskRefusesIsNotOvertaken) {
  const TemporaryFolder folder;
  const CapturedLog log;
  const auto outbox = std::make_shared<Outbox>(folder.path());
  results::Writer writer(folder.path(), outbox);
  writer.write_report("in/no-folder", "room", "first");
  writer.write_report("b", "room", "second");
  EXPECT_FALSE(writer.close(std::chrono::milliseconds(600)));
  EXPECT_EQ(outbox->waiting(), 0U);
}

TEST(Outbox, FindsWhatAnotherServerHasLeftWhenItLooksAgain) {
  const TemporaryFolder folder;
  Outbox outbox(folder.path());
  Outbox other(folder.path());
  store(folder, other, "a", "room");
  store(folder, outbox, "b", "room");
  outbox.look_again();
  EXPECT_EQ(ids_from(outbox), "ab");
}

TEST(ReportsForABrokenDisk, StopNewPlayersAndAreThenDroppedAndCountedButNeverLogged) {
  const TemporaryFolder folder;
  CapturedLog log;
  results::Writer writer(folder.path("missing"));
  const std::string largest = "private" + std::string(1 << 20, ' ');
  for (int report = 0; report < 260; ++report) {
    EXPECT_EQ(writer.is_backed_up(), report >= 32);
    writer.write_report(std::to_string(report), "room", largest);
  }
  results::Figures figures;
  writer.add_to(figures);
  EXPECT_EQ(figures.unwritten, 256U);
  EXPECT_EQ(figures.lost, 4U);
  EXPECT_FALSE(writer.close({}));
  EXPECT_THAT(log.take(), testing::AllOf(testing::HasSubstr("the report 259 is lost"),
                                         testing::HasSubstr("256 reports were not written"),
                                         testing::Not(testing::HasSubstr("private"))));
}

}  // namespace
}  // namespace volley::test
