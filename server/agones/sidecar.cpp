#include "server/agones/sidecar.hpp"

#include <charconv>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/json/parse.hpp>
#include <fmt/format.h>

namespace volley::agones {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using ErrorCode = boost::system::error_code;

constexpr auto call_timeout = std::chrono::milliseconds(500);

ErrorCode exchange(std::uint16_t port, const http::request<http::string_body>& request,
                   http::response<http::string_body>& response, const std::stop_token& stop) {
  asio::io_context context(1);
  asio::ip::tcp::socket socket(context);
  boost::beast::flat_buffer buffer;
  ErrorCode outcome = asio::error::timed_out;

  const auto on_read = [&](ErrorCode failure, std::size_t /*bytes*/) { outcome = failure; };
  const auto on_written = [&](ErrorCode failure, std::size_t /*bytes*/) {
    if (failure) outcome = failure;
    if (!failure) http::async_read(socket, buffer, response, on_read);
  };
  socket.async_connect({asio::ip::address_v4::loopback(), port}, [&](ErrorCode failure) {
    if (failure) outcome = failure;
    if (!failure) http::async_write(socket, request, on_written);
  });
  const std::stop_callback interrupt(stop, [&] { context.stop(); });
  context.run_for(call_timeout);
  return outcome;
}

}  // namespace

boost::json::value Sidecar::get(const std::string& path) const { return call("GET", path, ""); }

// An empty body would be a 400.
void Sidecar::post(const std::string& path) const { std::ignore = call("POST", path, "{}"); }

void Sidecar::patch(const std::string& path, std::string_view field, std::int64_t value) const {
  std::ignore = call("PATCH", path, fmt::format(R"({{"{}":"{}"}})", field, value));
}

boost::json::value Sidecar::call(std::string_view method, const std::string& path,
                                 std::string body) const {
  http::request<http::string_body> request(http::string_to_verb(method), path, 11, std::move(body));
  request.set(http::field::host, "localhost");
  request.set(http::field::content_type, "application/json");
  request.keep_alive(false);
  request.prepare_payload();

  http::response<http::string_body> response;
  if (const ErrorCode failure = exchange(port_, request, response, stop_)) {
    throw CallFailed(fmt::format("{} {}: {}", method, path, failure.message()), 0);
  }
  ErrorCode not_json;
  boost::json::value answer = boost::json::parse(response.body(), not_json);
  if (response.result() != http::status::ok || not_json) {
    throw CallFailed(fmt::format("{} {}: HTTP {}, {:?}", method, path, response.result_int(),
                                 response.body().substr(0, 200)),
                     response.result_int());
  }
  return answer;
}

std::string text_at(const boost::json::value& value, std::string_view pointer) {
  ErrorCode missing;
  const boost::json::value* found = value.find_pointer(pointer, missing);
  if (found == nullptr) return {};
  if (found->is_int64()) return std::to_string(found->get_int64());
  return found->is_string() ? std::string(found->get_string()) : std::string();
}

std::int64_t number_at(const boost::json::value& value, std::string_view pointer) {
  const std::string text = text_at(value, pointer);
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace volley::agones
