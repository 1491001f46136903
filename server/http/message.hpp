// Requests and responses as plain values, which keeps Beast out of the routes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace volley::http {

enum class Status : std::uint16_t {
  ok = 200,
  bad_request = 400,
  unauthorized = 401,
  not_found = 404,
  method_not_allowed = 405,
  conflict = 409,
  body_too_large = 413,
  headers_too_large = 431,
  unavailable = 503,
};

struct Request {
  std::string method;
  std::string path;  // Without the query.
  std::string authorization;
  std::string body;
};

struct Response {
  Status status = Status::ok;
  std::string content_type = "application/json";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

/// Called once for each request, at any time and from any thread.
using Respond = std::function<void(Response)>;
using Handler = std::function<void(const Request&, Respond)>;

/// `code` is for programs and never changes; `message` is for people.
[[nodiscard]] Response error(Status status, std::string_view code, std::string_view message);

}  // namespace volley::http
