#include <gmock/gmock.h>

#include "protocol/platform/address_text.hpp"
#include "protocol/platform/process.hpp"
#include "protocol/platform/secret_file.hpp"
#include "tests/support/temporary_folder.hpp"

namespace volley::platform {
namespace {

TEST(AddressText, BothFamiliesRoundTrip) {
  for (const char* text : {"192.0.2.1:7777", "[2001:db8::1]:1"}) {
    EXPECT_EQ(to_string(parse_address(text).value()), text);
  }
  for (const char* text : {"192.0.2.1", "192.0.2.1:", "192.0.2.1:65536", "192.0.2.1:1x", "::1:7",
                           "[192.0.2.1]:1", "example.com:1", ""}) {
    EXPECT_FALSE(parse_address(text)) << text;
  }
}

TEST(SecretFile, TokenKeyIsTheSameHoweverItWasSaved) {
  const test::TemporaryFolder folder;
  const link::Key key{' ', 0xff, 3, '\n'};
  for (const std::string& content :
       {link::to_hex(key), link::to_hex(key) + "\n", "\xef\xbb\xbf" + link::to_base64(key) + "\r\n",
        std::string(key.begin(), key.end())}) {
    EXPECT_EQ(read_token_key(folder.write("key", content)), key);
  }
}

TEST(SecretFile, BadKeyIsRefusedWithoutBeingQuoted) {
  const test::TemporaryFolder folder;
  const std::string too_short(32, 'a');
  const auto refuses = testing::ThrowsMessage<UsageError>(testing::AllOf(
      testing::HasSubstr(folder.path()), testing::Not(testing::HasSubstr("aaaaaaaa"))));
  EXPECT_THAT([&] { return read_token_key(folder.write("key", too_short)); }, refuses);
  EXPECT_THAT([&] { return read_api_key(folder.write("key", too_short + " b")); }, refuses);
  EXPECT_THAT([&] { return read_api_key(folder.write("key", "\n")); }, refuses);
  EXPECT_THAT([&] { return read_api_key(folder.path("absent")); }, refuses);
  EXPECT_THAT([&] { return read_api_key(folder.path()); }, refuses);
}

}  // namespace
}  // namespace volley::platform
