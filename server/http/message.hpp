// Requests and responses as plain values, which keeps Beast out of the routes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace boost::json {
class value;  // NOLINT(readability-identifier-naming): Boost names it.
}

namespace volley::http {

enum class Status : std::uint16_t {
  ok = 200,
  created = 201,
  accepted = 202,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  timeout = 408,
  conflict = 409,
  body_too_large = 413,
  headers_too_large = 431,
  unavailable = 503,
};

struct Request {
  std::string method;
  std::string path;  // Without the query, and still percent-encoded.
  std::string query;
  std::string authorization;
  std::string body;

  /// The decoded value of one of the query's parameters. Throws BadRequest.
  [[nodiscard]] std::optional<std::string> parameter(std::string_view name) const;
};

struct Response {
  Status status = Status::ok;
  std::string content_type = "application/json";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

/// Called once for each request, at once or later, on the listener's thread.
using Respond = std::function<void(Response)>;
using Handler = std::function<void(const Request&, Respond)>;

/// A route throws it to answer 400, with `what()` as the message.
class BadRequest : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[nodiscard]] Response json_response(const boost::json::value& body, Status status = Status::ok);

/// `code` is for programs and never changes; `message` is for people.
[[nodiscard]] Response error(Status status, std::string_view code, std::string_view message);

/// Undoes percent-encoding. Throws BadRequest.
[[nodiscard]] std::string decoded(std::string_view text);

}  // namespace volley::http
