// Looking a host up, against a name server on loopback that the test plays.
#include "client_stub/net/resolver.hpp"

#include <gmock/gmock.h>

#include "tests/embedding/rig.hpp"
#include "tests/integration/process.hpp"

namespace volley::test {
namespace {

// Turns a DNS query into its reply: 127.0.0.9 for an A record, or that there is no such name.
std::vector<std::uint8_t> reply_to(std::vector<std::uint8_t> message, bool is_known) {
  constexpr std::size_t header_size = 12;
  const auto name_end = std::find(message.begin() + header_size, message.end(), 0);
  const bool has_record = is_known && name_end[2] == 1;
  message.erase(name_end + 5, message.end());
  message[2] = 0x81;
  message[3] = is_known ? 0x80 : 0x83;
  message[7] = has_record ? 1 : 0;
  message[11] = 0;
  if (has_record) {
    for (const int byte : {0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, 127, 0, 0, 9})
      message.push_back(static_cast<std::uint8_t>(byte));
  }
  return message;
}

client::Resolver::Answer look_up(bool is_known) {
  Responder name_server;
  client::Resolver resolver("game.test", "127.0.0.1:" + std::to_string(name_server.address.port));
  EXPECT_FALSE(resolver.poll()) << "it has not been answered yet";
  EXPECT_TRUE(eventually([&] {
    while (const auto query = name_server.receive()) name_server.answer(reply_to(*query, is_known));
    return resolver.poll().has_value();
  }));
  return resolver.poll().value();
}

TEST(Resolver, ItWaitsForTheNameServerWithoutBlocking) {
  EXPECT_THAT(look_up(true).addresses, testing::ElementsAre(link::Address{.ip = {127, 0, 0, 9}}));
}

TEST(Resolver, AnUnknownNameSaysSo) {
  EXPECT_THAT(look_up(false).failure, testing::HasSubstr("not found"));
}

}  // namespace
}  // namespace volley::test
