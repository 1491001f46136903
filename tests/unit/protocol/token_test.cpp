#include "protocol/link/token.hpp"

#include <gmock/gmock.h>
#include <sodium.h>

#include "protocol/link/packet.hpp"
#include "protocol/link/ticket.hpp"

namespace volley::link {
namespace {

// The offsets and bytes in these two tests are from the netcode standard, not from our writer.
TEST(NetcodeLayout, TokenOpensWithLibsodiumAlone) {
  const Key key = random_key();
  const Address server{.ip = {0x20, 0x01, 0x0d, 0xb8}, .port = 0x1e61, .is_v6 = true};
  PrivateToken secret = new_private_token(server, UserData{42});
  secret.client_id = 0x0807060504030201;
  const TokenBytes token = write_token(seal_token(secret, key, 0x1111, 0x2222));

  EXPECT_EQ(to_hex(Bytes(token).first(37)),
            "4e4554434f444520312e303200"
            "59454c4c4f560000"
            "1111000000000000"
            "2222000000000000");
  const std::string terms =
      "0500000001000000"
      "02"
      "0120b80d000000000000000000000000"
      "611e" +
      to_hex(secret.terms.client_to_server) + to_hex(secret.terms.server_to_client);
  EXPECT_EQ(to_hex(Bytes(token).subspan(1085, terms.size() / 2)), terms);

  std::vector<std::uint8_t> context(token.begin(), token.begin() + 21);
  context.insert(context.end(), token.begin() + 29, token.begin() + 37);
  ByteArray<1008> plain{};
  ASSERT_EQ(crypto_aead_xchacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, &token[61],
                                                       1024, context.data(), context.size(),
                                                       &token[37], key.data()),
            0);
  EXPECT_THAT(to_hex(plain), testing::StartsWith("0102030405060708" + terms + "2a00"));
}

TEST(NetcodeLayout, PacketOpensWithLibsodiumAlone) {
  const Key key = random_key();
  DatagramBuffer buffer;
  const Bytes packet = seal_packet(PacketType::payload, 1000, ByteArray<1>{7}, key, buffer);
  ASSERT_EQ(packet.size(), 20U);
  EXPECT_EQ(to_hex(packet.first(3)), "25e803");

  const auto context = from_hex("4e4554434f444520312e30320059454c4c4f56000025").value();
  const auto nonce = from_hex("00000000e803000000000000").value();
  std::uint8_t plain = 0;
  EXPECT_EQ(crypto_aead_chacha20poly1305_ietf_decrypt(&plain, nullptr, nullptr, &packet[3], 17,
                                                      context.data(), context.size(), nonce.data(),
                                                      key.data()),
            0);
  EXPECT_EQ(plain, 7);
}

TEST(Token, OneThatBreaksTheStandardIsNotRead) {
  const Address server{.ip = {127, 0, 0, 1}, .port = 7777};
  const ConnectToken token = seal_token(new_private_token(server, {}), random_key(), 100, 130);
  const TokenBytes good = write_token(token);
  EXPECT_EQ(read_token(good).value().terms.servers, std::vector{server});
  EXPECT_FALSE(read_token(Bytes(good).first(token_size - 1)));

  const auto with_byte = [&](std::size_t at, std::uint8_t value) {
    TokenBytes changed = good;
    changed[at] = value;
    return read_token(changed);
  };
  EXPECT_FALSE(with_byte(11, '3'));   // The version.
  EXPECT_FALSE(with_byte(21, 131));   // Created after it expires.
  EXPECT_FALSE(with_byte(1089, 0));   // No server.
  EXPECT_FALSE(with_byte(1089, 33));  // Too many.
  EXPECT_FALSE(with_byte(1093, 3));   // Neither IPv4 nor IPv6.
}

TEST(Ticket, SurvivesTheUserData) {
  const Ticket ticket{.room = std::string(64, 'r'), .name = "Zoë 弾幕 🙂", .player = "p"};
  EXPECT_EQ(read_ticket(write_ticket(ticket)), ticket);
}

TEST(Ticket, NeedsAFormatARoomAndAPlayer) {
  EXPECT_FALSE(read_ticket({}));
  EXPECT_FALSE(read_ticket(write_ticket({.player = "p"})));
  EXPECT_FALSE(read_ticket(write_ticket({.room = "r"})));
  EXPECT_FALSE(read_ticket({1, 255}));
  EXPECT_FALSE(read_ticket(write_ticket({.room = "r", .name = "a\nb", .player = "p"})));
}

TEST(Label, IsWellFormedTextThatSteersNothing) {
  EXPECT_TRUE(is_label(""));
  EXPECT_TRUE(is_label("é€\U0010ffff"));
  EXPECT_TRUE(is_label(R"(<b>"quoted" \ {braces} %s</b>)"));
  const std::string right_to_left{'\xe2', '\x80', '\xae'};
  for (const std::string& bad : std::vector<std::string>{
           std::string(65, 'x'), "\x1b[2J", "\x7f", "\xc2\x9b", right_to_left, "\xc3", "\x80",
           "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff", std::string(1, '\0')}) {
    EXPECT_FALSE(is_label(bad)) << testing::PrintToString(bad);
  }
}

}  // namespace
}  // namespace volley::link
