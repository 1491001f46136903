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

/// Returns the signature and the format version.
[[nodiscard]] std::string file_start();
/// Returns the record with its size and checksum in front.
[[nodiscard]] std::string framed(std::span<const std::uint8_t> record);

class RecordReader {
 public:
  /// Throws BadReplay.
  explicit RecordReader(std::filesystem::path file);

  /// Returns the next record, valid until the next call, or null if the file ends before or inside
  /// that record. Throws BadReplay if the record is damaged.
  template <class Root>
  [[nodiscard]] const Root* next() {
    if (!read_record()) return nullptr;
    flatbuffers::Verifier verifier(record_.data(), record_.size());
    if (!verifier.VerifyBuffer<Root>(nullptr)) refuse("a record is not what its place calls for");
    return flatbuffers::GetRoot<Root>(record_.data());
  }

  /// The size of the record that `next` returned last.
  [[nodiscard]] std::size_t record_bytes() const { return record_.size(); }

  /// Throws BadReplay with the file's name and that reason.
  [[noreturn]] void refuse(std::string_view why) const;

 private:
  [[nodiscard]] bool read_record();

  std::filesystem::path file_;
  std::ifstream in_;
  std::uintmax_t size_ = 0;
  std::vector<std::uint8_t> record_;
};

}  // namespace volley::replay
