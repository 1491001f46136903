#include "server/http/join.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "server/host/worker.hpp"

namespace volley::http {
namespace {

namespace json = boost::json;

Response bad_request(std::string_view message) {
  return error(Status::bad_request, "bad_request", message);
}

std::string* field_named(std::string_view key, link::Ticket& ticket) {
  if (key == "room") return &ticket.room;
  if (key == "name") return &ticket.name;
  if (key == "player") return &ticket.player;
  return nullptr;
}

std::variant<link::Ticket, Response> parse_ticket(std::string_view body) {
  json::error_code failure;
  const json::value request = json::parse(body.empty() ? "{}" : body, failure);
  if (failure) return bad_request("the body is not JSON: " + failure.message());
  if (!request.is_object()) return bad_request("the body must be a JSON object");

  link::Ticket ticket;
  for (const auto& member : request.get_object()) {
    const std::string key(member.key());
    std::string* field = field_named(key, ticket);
    if (field == nullptr) {
      return bad_request("unknown field \"" + key + "\"; the fields are room, name and player");
    }
    if (member.value().is_null()) continue;
    const json::string* text = member.value().if_string();
    if (text == nullptr || !link::is_label(*text)) {
      return bad_request("\"" + key + "\" must be text of at most " +
                         std::to_string(link::max_label_bytes) +
                         " bytes, with no control characters");
    }
    *field = *text;
  }
  if (ticket.player.empty()) ticket.player = link::to_hex(link::random_bytes<16>());
  return ticket;
}

Response response_to(const host::JoinResult& result, const std::string& room) {
  if (const auto* admission = std::get_if<host::Admission>(&result)) {
    const json::object body{{"token", link::to_base64(admission->token)},
                            {"room", admission->ticket.room},
                            {"player", admission->ticket.player}};
    return {.body = json::serialize(body) + "\n"};
  }
  if (std::get<host::JoinRefusal>(result) == host::JoinRefusal::room_full) {
    return error(Status::conflict, "room_full", "room \"" + room + "\" is full");
  }
  return error(Status::unavailable, "server_full", "the server is full");
}

}  // namespace

void join(std::string_view body, host::Mailbox& mailbox, const Respond& respond) {
  auto parsed = parse_ticket(body);
  if (auto* refusal = std::get_if<Response>(&parsed)) {
    respond(std::move(*refusal));
    return;
  }
  const auto command = [ticket = std::get<link::Ticket>(parsed), respond](host::Worker& worker) {
    respond(response_to(worker.join(ticket), ticket.room));
  };
  if (!mailbox.is_ticking(std::chrono::steady_clock::now()) || !mailbox.post(command)) {
    respond(error(Status::unavailable, "busy", "the server is not keeping up; try again"));
  }
}

}  // namespace volley::http
