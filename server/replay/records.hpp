// The framing of a replay file: a signature, a format version, and records with checksums.
#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <stdexcept>
#include <vector>

#include <flatbuffers/flatbuffers.h>

namespace volley::replay {

constexpr std::uint32_t format_version = 1;

/// `what()` starts with the file's name.
class BadReplay : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[nodiscard]] std::string file_start();
[[nodiscard]] std::string framed(std::span<const std::uint8_t> record);

class RecordReader {
 public:
  /// Throws BadReplay.
  explicit RecordReader(std::filesystem::path file);

  /// Null where the file ends, be that in the middle of a record. It lasts until the next call.
  /// Throws BadReplay if the record is damaged.
  template <class Root>
  [[nodiscard]] const Root* next() {
    if (!read_record()) return nullptr;
    flatbuffers::Verifier verifier(record_.data(), record_.size());
    if (!verifier.VerifyBuffer<Root>(nullptr)) refuse("a record is not what its place calls for");
    return flatbuffers::GetRoot<Root>(record_.data());
  }

  /// Of the last record.
  [[nodiscard]] std::size_t record_bytes() const { return record_.size(); }

  [[noreturn]] void refuse(std::string_view why) const;

 private:
  [[nodiscard]] bool read_record();

  std::filesystem::path file_;
  std::ifstream in_;
  std::uintmax_t size_ = 0;
  std::vector<std::uint8_t> record_;
};

}  // namespace volley::replay
