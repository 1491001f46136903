// Requests and responses as plain values, which keeps Beast out of the routes.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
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
  no_content = 204,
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
  std::map<std::string, std::string, std::less<>> headers;  // By their names in lower case.
  std::string body;

  /// Empty if there is none.
  [[nodiscard]] std::string header(std::string_view name) const;
  /// The decoded value of one of the query's parameters. Throws BadRequest.
  [[nodiscard]] std::optional<std::string> parameter(std::string_view name) const;
};

struct Response {
  Status status = Status::ok;
  std::string content_type = "application/json";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  /// If it is set, nothing is sent, and this is given the connection's socket to keep.
  std::function<void(int descriptor)> take_over;
};

/// Called once for each request, at once or later, on the listener's thread.
using Respond = std::function<void(Response)>;
using Handler = std::function<void(const Request&, Respond)>;

constexpr std::size_t usual_max_body_bytes = 4 << 10;

/// A route throws it to refuse a request, with `what()` as the message.
class BadRequest : public std::runtime_error {
 public:
  explicit BadRequest(const std::string& message, Status status = Status::bad_request,
                      std::string_view code = "bad_request")
      : std::runtime_error(message), status_(status), code_(code) {}

  [[nodiscard]] Response response() const;

 private:
  Status status_;
  std::string_view code_;  // A literal.
};

[[nodiscard]] Response json_response(const boost::json::value& body, Status status = Status::ok);

/// `code` is for programs and never changes; `message` is for people.
[[nodiscard]] Response error(Status status, std::string_view code, std::string_view message);

/// A 405. `allowed` lists the route's methods.
[[nodiscard]] Response wrong_method(const std::string& allowed);
[[nodiscard]] Response with_header(Response response, std::string name, std::string_view value);

/// Sets the path and the query from a request line's target, which may be a whole URL.
void read_target(std::string_view target, Request& request);

/// Undoes percent-encoding. Throws BadRequest.
[[nodiscard]] std::string decoded(std::string_view text);

}  // namespace volley::http
