// A child process for tests, with its output in files. It ends with the test.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <sys/types.h>

#include "tests/support/temporary_folder.hpp"

namespace volley::test {

using Words = std::vector<std::string>;

/// False if the condition has not held after a time that only a fault would take.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

class Process {
 public:
  /// `environment` has NAME=value entries.
  Process(const std::string& program, Words arguments, Words environment = {},
          std::string_view input = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void signal(int number) const;
  [[nodiscard]] bool running();
  /// Waits for it. A death by signal gives 128 and the signal's number.
  [[nodiscard]] int exit_code();

  [[nodiscard]] std::string out() const { return read_file(folder_.path("out")); }
  [[nodiscard]] std::string err() const { return read_file(folder_.path("err")); }

 private:
  TemporaryFolder folder_;
  pid_t id_ = 0;
  std::optional<int> exit_code_;
};

}  // namespace volley::test
