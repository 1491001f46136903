#include "protocol/platform/secret_file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "protocol/platform/process.hpp"

namespace volley::platform {
namespace {

constexpr std::size_t max_file_bytes = 1024;

std::string read_file(const std::string& flag, const std::string& file) {
  std::ifstream in(file, std::ios::binary);
  std::string text(max_file_bytes + 1, '\0');
  if (!in || in.read(text.data(), std::ssize(text)).bad()) {
    throw UsageError(flag + " " + file + ": cannot be read: " +
                     std::generic_category().message(errno) + "; check its path and permissions");
  }
  text.resize(static_cast<std::size_t>(in.gcount()));
  if (text.size() > max_file_bytes) {
    throw UsageError(flag + " " + file + ": over 1,024 bytes; name a file with only the key in it");
  }
  return text;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  constexpr std::string_view space = " \t\r\n";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

bool is_word(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](char letter) { return letter > ' ' && letter <= '~'; });
}

// Windows PowerShell's `>` writes UTF-16.
void refuse_utf_16(const std::string& flag, const std::string& file, std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    throw UsageError(flag + " " + file + ": this file is UTF-16; save it as UTF-8");
}

}  // namespace

std::string read_api_key(const std::string& file) {
  std::string key(trimmed(read_file("--api-key-file", file)));
  refuse_utf_16("--api-key-file", file, key);
  if (!is_word(key)) {
    throw UsageError("--api-key-file " + file +
                     ": must hold one word of ASCII; make one with `openssl rand -hex 32`");
  }
  return key;
}

link::Key read_token_key(const std::string& file) {
  const std::string content = read_file("--key-file", file);
  const std::string_view text = trimmed(content);
  link::Key key{};
  // 32 bytes of text are more likely a key that is too short than a raw one.
  if (content.size() == key.size() && !is_word(text)) {
    std::ranges::copy(content, key.begin());
    return key;
  }
  refuse_utf_16("--key-file", file, text);
  for (const auto& decoded : {link::from_hex(text), link::from_base64(text)}) {
    if (!decoded || decoded->size() != key.size()) continue;
    std::ranges::copy(*decoded, key.begin());
    return key;
  }
  throw UsageError("--key-file " + file +
                   ": must hold 32 bytes, as hex, base64 or raw; make one with "
                   "`openssl rand -hex 32`");
}

}  // namespace volley::platform
