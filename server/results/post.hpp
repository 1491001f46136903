// One signed POST of a report or a result to the backend, through libcurl.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include <curl/curl.h>

#include "server/results/destination.hpp"

namespace volley::results {

class Post {
 public:
  struct Answer {
    enum class Verdict : std::uint8_t { taken, refused, failed };

    Verdict verdict = Verdict::failed;
    std::string cause;                   // For the log.
    std::chrono::seconds retry_after{};  // What the backend has asked for, or 0.
  };

  /// Starts the transfer. The multi handle must outlive it.
  Post(CURLM* multi, const Destination& destination, std::string_view id, std::string body);
  ~Post();
  Post(const Post&) = delete;
  Post& operator=(const Post&) = delete;

  [[nodiscard]] bool is(const CURL* handle) const { return handle == handle_.get(); }
  /// For a transfer that has ended with that code.
  [[nodiscard]] Answer answer(CURLcode code) const;

 private:
  void add_header(const std::string& line);

  CURLM* multi_;
  std::string body_;
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_;
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_;
};

}  // namespace volley::results
