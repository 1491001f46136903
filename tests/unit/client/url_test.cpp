#include "client_stub/net/url.hpp"

#include <gtest/gtest.h>

namespace volley::client {
namespace {

TEST(Url, TakesTheFormsThatPeopleType) {
  const auto parsed = [](std::string_view text) {
    const Url url = Url::parse(text).value();
    return url.authority() + url.prefix;
  };
  EXPECT_EQ(parsed("http://127.0.0.1:9777/"), "127.0.0.1:9777");
  EXPECT_EQ(parsed("localhost:9777"), "localhost:9777");
  EXPECT_EQ(parsed("http://example.com/game"), "example.com:80/game");
  EXPECT_EQ(parsed("http://[::1]:9777"), "[::1]:9777");
  EXPECT_EQ(parsed("http://[::1]"), "[::1]:80");
  EXPECT_EQ(parsed("10.0.0.1.example.com:65535"), "10.0.0.1.example.com:65535");
  EXPECT_EQ(parsed("http://[10.0.0.1]:09777"), "10.0.0.1:9777");
  EXPECT_EQ(parsed("game_server/a%20b/[c]//"), "game_server:80/a%20b/[c]");
}

TEST(Url, RefusesTheRest) {
  for (const char* text :
       {"", "http://", "https://a", "udp://a:1", "a:0", "a:x", "a:", "a b", "http://::1", "[[a]]",
        "[::1", "me@a", "a?b", "a:65536", "a:80000", "a/b c", "[::1]a"}) {
    EXPECT_FALSE(Url::parse(text)) << text;
  }
}

}  // namespace
}  // namespace volley::client
