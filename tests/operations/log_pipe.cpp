#include "tests/operations/log_pipe.hpp"

#include <array>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace volley::test {

LogPipe::LogPipe() {
  mkfifo(path().c_str(), S_IRUSR | S_IWUSR);
  descriptor_ = open(path().c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

void LogPipe::fill() const {
  while (write(descriptor_, "\n", 1) == 1) {
  }
}

bool LogPipe::reads(const std::string& words) {
  return eventually([&] {
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = read(descriptor_, buffer.data(), buffer.size())) > 0;) {
      text_.append(buffer.data(), size);
    }
    return text_.find(words) != std::string::npos;
  });
}

void LogPipe::close() {
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
}

}  // namespace volley::test
