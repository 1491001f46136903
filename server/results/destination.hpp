// Where reports and results are posted, and what signs them.
#pragma once

#include <optional>
#include <string>

namespace volley::results {

struct Destination {
  std::string url;
  std::optional<std::string> key;  // If nullopt, posts are not signed.
  std::string ca_file;             // If empty, the system's certificates.
};

/// Returns what is wrong with the URL, or nullopt. It does not quote it, since it may hold a
/// secret.
[[nodiscard]] std::optional<std::string> fault_of_url(const std::string& url);

}  // namespace volley::results
