#include "server/http/message.hpp"

#include <algorithm>
#include <charconv>

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

namespace volley::http {

std::optional<std::string> Request::parameter(std::string_view name) const {
  const std::string pairs = fmt::format("&{}&", query);
  const std::size_t key = pairs.find(fmt::format("&{}=", name));
  if (key == std::string::npos) return std::nullopt;
  const std::size_t start = key + name.size() + 2;
  std::string value = pairs.substr(start, pairs.find('&', start) - start);
  std::ranges::replace(value, '+', ' ');
  return decoded(value);
}

Response json_response(const boost::json::value& body, Status status) {
  return {.status = status, .body = boost::json::serialize(body) + "\n"};
}

Response error(Status status, std::string_view code, std::string_view message) {
  return json_response(boost::json::object{{"error", code}, {"message", message}}, status);
}

std::string decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<std::uint8_t>(text[at]);
    if (byte == '%') {
      const std::string_view digits = text.substr(at + 1, 2);
      const char* first = std::to_address(digits.begin());
      if (std::from_chars(first, first + digits.size(), byte, 16).ptr - first != 2) {
        throw BadRequest("in the URL, a % must be followed by two hex digits");
      }
      at += 2;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

}  // namespace volley::http
