// A pipe to send a log into, whose reader the test plays.
#pragma once

#include "tests/integration/process.hpp"

namespace volley::test {

class LogPipe {
 public:
  LogPipe();
  ~LogPipe() { close(); }
  LogPipe(const LogPipe&) = delete;
  LogPipe& operator=(const LogPipe&) = delete;

  [[nodiscard]] std::string path() const { return folder_.path("log"); }
  /// Fills the pipe, so that a writer blocks until the next `reads`.
  void fill() const;
  /// Reads until the words have come. Returns false if they do not.
  [[nodiscard]] bool reads(const std::string& words);
  /// All that has been read.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// The reader goes away, so that writes fail.
  void close();

 private:
  TemporaryFolder folder_;
  int descriptor_ = -1;
  std::string text_;
};

}  // namespace volley::test
