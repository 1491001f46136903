#include "server/results/destination.hpp"

#include <memory>

#include <curl/curl.h>

namespace volley::results {

std::optional<std::string> fault_of_url(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  if (!url.starts_with("http://") && !url.starts_with("https://"))
    return "it must start with http:// or https://";
  if (url.find(":///") != std::string::npos) return "it has no host";
  const CURLUcode code = curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  return code == CURLUE_OK ? std::nullopt : std::optional<std::string>(curl_url_strerror(code));
}

}  // namespace volley::results
