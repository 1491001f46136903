// HTTP requests that do not block, each on its own connection and with a deadline.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client_stub/net/url.hpp"

namespace volley::client {

struct HttpRequest {
  std::string path;
  std::optional<std::string> json;  // If set, the request is a POST with this body.
  std::string bearer;
};

struct HttpResult {
  static constexpr unsigned status_ok = 200;

  unsigned status = 0;  // 0 if there was no response.
  std::string body;     // If there was no response, the reason.

  [[nodiscard]] bool ok() const { return status == status_ok; }
};

class HttpClient {
 public:
  using Done = std::function<void(const HttpResult&)>;

  explicit HttpClient(Url server);
  ~HttpClient();

  /// `done` is called from a later `poll` or `fetch`.
  void send(const HttpRequest& request, Done done);
  /// Advances the pending requests without blocking.
  void poll();

  /// Sends a request and blocks until its result.
  [[nodiscard]] HttpResult fetch(const HttpRequest& request);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Describes a failed result in one line, with the server's own message if it sent one.
[[nodiscard]] std::string describe_failure(const HttpResult& result);

}  // namespace volley::client
