#include "server/cli/output_folder.hpp"

#include <unistd.h>

#include "protocol/platform/process.hpp"

namespace volley::cli {

std::filesystem::path output_folder(const std::string& flag, const std::string& folder) {
  std::error_code failure;
  if (folder.empty()) return {};
  std::filesystem::create_directories(folder, failure);
  if (!failure && access(folder.c_str(), W_OK | X_OK) != 0)
    failure = {errno, std::generic_category()};
  if (failure)
    throw platform::UsageError(flag + " " + folder + ": cannot write there: " + failure.message());
  return folder;
}

}  // namespace volley::cli
