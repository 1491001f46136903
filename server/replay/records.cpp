#include "server/replay/records.hpp"

#include <array>
#include <optional>

#include <fmt/format.h>
#include <zlib.h>

namespace volley::replay {
namespace {

constexpr std::string_view signature = "VOLLEYRP";
// The largest game's files fit, with their names.
constexpr std::uint32_t max_record_mebibytes = 96;

std::string four_bytes(std::uint64_t number) {
  std::string bytes;
  for (int shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<char>(number >> shift));
  return bytes;
}

std::optional<std::uint32_t> read_number(std::istream& in) {
  std::array<char, 4> bytes{};
  if (!in.read(bytes.data(), bytes.size())) return std::nullopt;
  std::uint32_t number = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at)
    number |= std::uint32_t{static_cast<std::uint8_t>(bytes[at])} << 8 * at;
  return number;
}

}  // namespace

std::string file_start() { return std::string(signature) + four_bytes(format_version); }

std::string framed(std::span<const std::uint8_t> record) {
  const std::uint8_t* data = record.data();
  const auto size = static_cast<std::uint32_t>(record.size());
  return (four_bytes(size) + four_bytes(crc32(0, data, size))).append(data, data + size);
}

RecordReader::RecordReader(std::filesystem::path file) : file_(std::move(file)) {
  std::error_code failure;
  size_ = std::filesystem::file_size(file_, failure);
  if (failure) refuse("cannot be read: " + failure.message());
  in_.open(file_, std::ios::binary);
  if (!in_) refuse("cannot be read: " + std::generic_category().message(errno));
  std::string start(signature.size(), '\0');
  in_.read(start.data(), std::ssize(start));
  const std::optional<std::uint32_t> version = read_number(in_);
  if (start != signature || !version) refuse("this is no Volley replay");
  if (*version != format_version) {
    refuse(fmt::format("its format is {}, and this server reads {}; use a newer one", *version,
                       format_version));
  }
}

bool RecordReader::read_record() {
  const auto offset = static_cast<std::uintmax_t>(in_.tellg());
  const std::optional<std::uint32_t> size = read_number(in_);
  const std::optional<std::uint32_t> checksum = read_number(in_);
  if (!size || !checksum || offset + 8 + *size > size_) return false;
  if (*size > max_record_mebibytes << 20)
    refuse(fmt::format("a record is larger than the limit of {} MiB", max_record_mebibytes));
  record_.resize(*size);
  in_.read(reinterpret_cast<char*>(record_.data()), *size);
  if (!in_ || crc32(0, record_.data(), *size) != *checksum)
    refuse(fmt::format("it is damaged at byte {}", offset));
  return true;
}

void RecordReader::refuse(std::string_view why) const {
  throw BadReplay(fmt::format("{}: {}", file_.string(), why));
}

}  // namespace volley::replay
