#include "client_stub/net/join.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

namespace volley::client {

namespace json = boost::json;

HttpRequest join_request(const link::Ticket& ticket, const std::string& api_key) {
  const json::object body{{"room", ticket.room}, {"name", ticket.name}, {"player", ticket.player}};
  return {.path = "/v1/join", .json = json::serialize(body), .bearer = api_key};
}

std::variant<link::ConnectToken, std::string> read_join_result(const HttpResult& result) {
  if (!result.ok()) return describe_failure(result);
  json::error_code failure;
  const json::value body = json::parse(result.body, failure);
  const json::value* text = body.find_pointer("/token", failure);
  const auto bytes =
      text != nullptr && text->is_string() ? link::from_base64(text->get_string()) : std::nullopt;
  if (auto token = bytes ? link::read_token(*bytes) : std::nullopt) return std::move(*token);
  return "the answer to /v1/join has no connect token";
}

}  // namespace volley::client
