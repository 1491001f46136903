#include "server/content/text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include <fmt/format.h>

#include "server/content/problems.hpp"

namespace volley::content {
namespace {

std::string read_text(const std::filesystem::path& file, std::size_t max_mebibytes) {
  const auto fail = [&](std::string_view why) {
    throw BadGame(fmt::format("{}: {}", file.string(), why));
  };
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(file, failure);
  if (failure) fail("cannot be read: " + failure.message());
  if (size > max_mebibytes << 20)
    fail(fmt::format("larger than the limit of {} MiB; shorten it", max_mebibytes));

  std::string text(size, '\0');
  std::ifstream in(file, std::ios::binary);
  if (!in) fail("cannot be read: " + std::generic_category().message(errno));
  text.resize(static_cast<std::size_t>(in.read(text.data(), std::ssize(text)).gcount()));
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    fail("this file is UTF-16; save it as UTF-8");
  if (text.find('\0') != std::string::npos)
    fail("this file has zero bytes in it, so it is UTF-16 or no text; save it as UTF-8");
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

}  // namespace

const std::string& FileReader::read(const std::filesystem::path& file,
                                    std::size_t max_file_mebibytes) {
  std::error_code unnamed;
  const std::filesystem::path place = std::filesystem::absolute(file, unnamed).lexically_normal();
  if (!fence_.empty() && !place.string().starts_with((fence_ / "").string()))
    throw BadGame(fmt::format("{}: it is outside the game's folder", file.string()));

  const auto check_totals = [&] {
    if (files_ <= max_files && bytes_ <= max_mebibytes << 20) return;
    throw BadGame(fmt::format("{}: a game may read {} files, of {} MiB together; make it smaller",
                              file.string(), max_files, max_mebibytes));
  };
  ++files_;
  check_totals();
  std::string text = read_text(file, max_file_mebibytes);
  bytes_ += text.size();
  check_totals();
  return texts_[place] = std::move(text);
}

std::filesystem::path path_from(const std::filesystem::path& beside, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return beside.parent_path() / name;
}

}  // namespace volley::content
