#include "server/http/message.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/parse_query.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

namespace volley::http {
namespace {

namespace urls = boost::urls;

std::string percent_decoded(std::string_view text, urls::encoding_opts options) {
  const auto encoded = urls::make_pct_string_view(text);
  if (!encoded) throw BadRequest("in the URL, a % must be followed by two hex digits");
  return encoded->decode(options);
}

}  // namespace

std::string Request::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? found->second : "";
}

std::optional<std::string> Request::parameter(std::string_view name) const {
  // Boost.URL refuses a whole query for one character that browsers and curl leave unescaped, such
  // as `[`, `|` or a stray `%`. So the query is escaped once more for splitting, and `decode`
  // restores each part as it was sent.
  const std::string escaped = urls::encode(query, urls::unreserved_chars + "&=");
  const urls::params_encoded_view parameters = urls::parse_query(escaped).value();
  for (const auto& [key, value, has_value] : parameters) {
    if (!has_value || key.decode() != name) continue;
    urls::encoding_opts options;
    options.space_as_plus = true;
    return percent_decoded(value.decode(), options);
  }
  return std::nullopt;
}

Response json_response(const boost::json::value& body, Status status) {
  return {.status = status, .body = boost::json::serialize(body) + "\n"};
}

Response error(Status status, std::string_view code, std::string_view message) {
  return json_response(boost::json::object{{"error", code}, {"message", message}}, status);
}

Response BadRequest::response() const { return error(status_, code_, what()); }

void read_target(std::string_view target, Request& request) {
  const std::size_t path_end = std::min(target.find('?'), target.size());
  std::string_view path = target.substr(0, path_end);
  request.query = target.substr(std::min(path_end + 1, target.size()));
  if (boost::istarts_with(path, "http://") || boost::istarts_with(path, "https://")) {
    path.remove_prefix(path.find("//") + 2);
    const std::size_t host_end = std::min(path.find('/'), path.size());
    // RFC 9112 has it take the place of the header.
    request.headers["host"] = path.substr(0, host_end);
    path = host_end < path.size() ? path.substr(host_end) : "/";
  }
  request.path = path;
}

Response wrong_method(const std::string& allowed) {
  return with_header(
      error(Status::method_not_allowed, "method_not_allowed", "this route takes " + allowed),
      "Allow", allowed);
}

Response with_header(Response response, std::string name, std::string_view value) {
  response.headers.emplace_back(std::move(name), value);
  return response;
}

std::string decoded(std::string_view text) { return percent_decoded(text, {}); }

}  // namespace volley::http
