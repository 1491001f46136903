#include "client_stub/net/join.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

namespace volley::client {
namespace {

namespace json = boost::json;

constexpr unsigned status_unauthorized = 401;
constexpr unsigned first_server_error = 500;

std::string text_at(const json::value& body, std::string_view pointer) {
  json::error_code missing;
  const json::value* text = body.find_pointer(pointer, missing);
  return text != nullptr && text->is_string() ? std::string(text->get_string()) : "";
}

Ending ending_of(const HttpResult& result, const std::string& code) {
  if (code == "room_full") return Ending::room_full;
  if (code == "server_full" || code == "overloaded" || code == "out_of_memory" ||
      code == "results_waiting" || code == "reports_waiting")
    return Ending::server_full;
  if (code == "draining") return Ending::draining;
  if (code == "room_closed") return Ending::room_closed;
  if (result.status == status_unauthorized) return Ending::unauthorized;
  return result.status == 0 || result.status >= first_server_error ? Ending::join_unanswered
                                                                   : Ending::join_refused;
}

}  // namespace

HttpRequest join_request(const link::Ticket& ticket, const std::string& api_key) {
  json::object body{{"room", ticket.room}, {"name", ticket.name}, {"player", ticket.player}};
  if (ticket.is_spectator) body["spectator"] = true;  // Older servers refuse the field.
  return {.path = "/v1/join", .json = json::serialize(body), .bearer = api_key};
}

TokenSource::Answer read_join_result(const HttpResult& result, link::Ticket& ticket) {
  json::error_code not_json;
  const json::value body = json::parse(result.body, not_json);
  if (!result.ok())
    return Failure{ending_of(result, text_at(body, "/error")), describe_failure(result)};
  const auto bytes = link::from_base64(text_at(body, "/token"));
  auto token = bytes ? link::read_token(*bytes) : std::nullopt;
  if (!token) return Failure{Ending::join_refused, "the answer to /v1/join has no connect token"};
  if (ticket.room.empty()) ticket.room = text_at(body, "/room");
  if (ticket.player.empty()) ticket.player = text_at(body, "/player");
  return std::move(*token);
}

void JoinUrl::request() {
  result_ = std::make_shared<std::optional<HttpResult>>();
  http_.send(join_request(ticket_, api_key_),
             [place = result_](const HttpResult& result) { *place = result; });
}

std::optional<TokenSource::Answer> JoinUrl::poll() {
  if (!result_) return std::nullopt;
  http_.poll();
  const std::optional<HttpResult> result = *result_;
  if (!result) return std::nullopt;
  result_ = nullptr;
  json::error_code not_json;
  if (websocket_url_ != nullptr && result->ok())
    *websocket_url_ = text_at(json::parse(result->body, not_json), "/websocket");
  return read_join_result(*result, ticket_);
}

}  // namespace volley::client
