#include "server/http/control.hpp"

#include <charconv>

#include <spdlog/spdlog.h>

#include "protocol/platform/address_text.hpp"
#include "server/http/fields.hpp"

namespace volley::http {
namespace {

using host::JoinRefusal;
using Outcome = host::Dispatcher::Outcome;

constexpr std::uint64_t default_wait_seconds = 60;
constexpr std::uint64_t max_wait_seconds = 3600;
constexpr std::uint64_t default_profile_wait_seconds = 600;

}  // namespace

Response response_to(JoinRefusal refusal, const std::string& room) {
  const auto of_room = [&](std::string_view state) {
    return error(Status::conflict, name_of(refusal), fmt::format(R"(room "{}" {})", room, state));
  };
  const auto of_server = [&](std::string_view state) {
    return error(Status::unavailable, name_of(refusal), fmt::format("the server {}", state));
  };
  switch (refusal) {
    case JoinRefusal::room_full: return of_room("is full");
    case JoinRefusal::room_closed: return of_room("is closing");
    case JoinRefusal::room_exists: return of_room("exists already");
    case JoinRefusal::server_full: return of_server("is full");
    case JoinRefusal::overloaded: return of_server("takes no new players while its ticks run late");
    case JoinRefusal::draining: return of_server("is draining, and takes no new players");
    case JoinRefusal::out_of_memory: return of_server("has too little memory left");
    case JoinRefusal::results_waiting:
      return of_server("has too many results waiting for its disk");
    case JoinRefusal::reports_waiting:
      return of_server("has too many reports waiting for its backend");
    case JoinRefusal::profiles_waiting:
      return of_server("has too many profiles waiting for their players");
    case JoinRefusal::no_such_room:
      return error(Status::not_found, name_of(refusal), fmt::format(R"(no room "{}")", room));
    case JoinRefusal::spectators_not_allowed:
      return error(Status::forbidden, name_of(refusal),
                   "this game may be watched only by those whom its backend invites");
    case JoinRefusal::busy: break;
  }
  return of_server("is not keeping up; try again");
}

Response response_to(Outcome outcome, const std::string& room) {
  if (outcome == Outcome::busy) return response_to(JoinRefusal::busy);
  return outcome == Outcome::no_room ? response_to(JoinRefusal::no_such_room, room)
                                     : error(Status::not_found, "no_such_session",
                                             fmt::format(R"(room "{}" has no such session)", room));
}

Response Control::refuse(JoinRefusal refusal, const std::string& room) {
  ++refusals_[static_cast<std::size_t>(refusal)];
  return response_to(refusal, room);
}

void Control::join(std::string_view body, const std::string& websocket_url,
                   const std::optional<Response>& denial, const Respond& respond) {
  const Fields fields(body, {"room", "name", "player", "profile", "spectator"});
  if (denial && fields.has("profile")) {
    respond(*denial);
    return;
  }
  link::Ticket ticket{fields.room_name("room"), fields.display_name("name"), fields.label("player"),
                      fields.flag("spectator")};
  const host::JoinExtras extras{!denial, fields.profile("profile")};
  if (ticket.is_spectator && (ticket.room.empty() || fields.has("profile")))
    throw BadRequest(R"(a spectator must name a "room", and has no "profile")");
  const bool may_be_seated = !ticket.player.empty();
  if (!may_be_seated) ticket.player = link::to_hex(link::random_bytes<16>());

  const auto answer = [this, respond, websocket_url,
                       room = ticket.room](const host::JoinResult& result) {
    if (const auto* admission = std::get_if<host::Admission>(&result)) {
      boost::json::object given{{"token", link::to_base64(admission->token)},
                                {"room", admission->ticket.room},
                                {"player", admission->ticket.player}};
      if (!websocket_url.empty()) given["websocket"] = websocket_url;
      respond(json_response(std::move(given)));
    } else {
      respond(refuse(std::get<JoinRefusal>(result), room));
    }
  };
  dispatcher_.join(ticket, extras, may_be_seated, catalog_.default_game()->max_players, answer);
}

void Control::set_profile(std::string_view body, const Respond& respond) {
  const Fields fields(body, {"room", "player", "profile", "wait_seconds"});
  const link::Ticket ticket{.room = fields.room_name("room"), .player = fields.label("player")};
  const std::string profile = fields.profile("profile");
  if (ticket.room.empty() || ticket.player.empty() || profile.empty())
    throw BadRequest(R"(give "room", "player" and "profile")");
  const std::chrono::seconds wait(
      fields.whole("wait_seconds", 1, max_wait_seconds).value_or(default_profile_wait_seconds));

  dispatcher_.set_profile(
      ticket, profile, wait, [this, respond, room = ticket.room](const auto& result) {
        const auto* worker = std::get_if<host::WorkerIndex>(&result);
        respond(
            worker == nullptr
                ? refuse(std::get<JoinRefusal>(result), room)
                : json_response({{"room", room},
                                 {"address", platform::to_string(worker_pool_.address(*worker))}}));
      });
}

host::Catalog::GamePointer Control::game_named(const std::string& name) const {
  auto game = name.empty() ? catalog_.default_game() : catalog_.find(name);
  if (!game) {
    std::string names;
    for (const auto& [known, definitions] : catalog_.games()) names.append(known).append(", ");
    throw BadRequest(
        fmt::format(R"(no game "{}"; this server has {}and --offer-game adds more)", name, names));
  }
  if (const auto mismatch = catalog_.rate_mismatch(*game)) throw BadRequest(*mismatch);
  return game;
}

void Control::create_room(std::string_view body, const Respond& respond) {
  const Fields fields(
      body, {"name", "game", "settings", "max_players", "max_spectators", "seed", "wait_seconds"});
  host::RoomRequest request{
      .name = fields.room_name("name"),
      .game = game_named(fields.label("game")),
      .seed = fields.whole("seed", 0, UINT64_MAX),
      .settings = fields.object("settings"),
      .join_timeout = std::chrono::seconds(
          fields.whole("wait_seconds", 1, max_wait_seconds).value_or(default_wait_seconds))};
  const int seats = request.game->max_players;
  request.max_players = static_cast<int>(fields.whole("max_players", 1, seats).value_or(seats));
  if (const auto most = fields.whole("max_spectators", 0, max_seats - seats))
    request.max_spectators = static_cast<int>(*most);
  if (request.name.empty()) request.name = "room-" + link::to_hex(link::random_bytes<8>());

  dispatcher_.open_room(request, [this, respond, request](const auto& result) {
    const auto* worker = std::get_if<host::WorkerIndex>(&result);
    if (worker == nullptr) {
      respond(refuse(std::get<JoinRefusal>(result), request.name));
      return;
    }
    spdlog::info("a backend made room {:?} for game {:?}", request.name, request.game->name);
    respond(json_response({{"name", request.name},
                           {"game", request.game->name},
                           {"worker", *worker},
                           {"address", platform::to_string(worker_pool_.address(*worker))},
                           {"max_players", request.max_players.value_or(0)}},
                          Status::created));
  });
}

void Control::close_room(const std::string& room, const Respond& respond) {
  dispatcher_.close_room(room, [respond, room](Outcome outcome) {
    if (outcome == Outcome::done) spdlog::info("a backend closed room {:?}", room);
    respond(outcome == Outcome::done ? json_response(boost::json::object{{"closed", room}})
                                     : response_to(outcome, room));
  });
}

void Control::kick(const std::string& room, const std::string& session, const Respond& respond) {
  sim::SessionId id = 0;
  const char* end = session.data() + session.size();
  const auto [stop, failure] = std::from_chars(session.data(), end, id);
  if (failure != std::errc() || stop != end) {
    throw BadRequest("a session is named by its id, a whole number that GET /v1/rooms lists");
  }
  dispatcher_.kick(room, id, [respond, room, id](Outcome outcome) {
    respond(outcome == Outcome::done ? json_response(boost::json::object{{"kicked", id}})
                                     : response_to(outcome, room));
  });
}

Response Control::drain(std::string_view body) const {
  const Fields fields(body, {"timeout_seconds"});
  std::optional<std::chrono::seconds> timeout;
  if (const auto seconds = fields.whole("timeout_seconds", 0, max_drain_timeout.count())) {
    timeout = std::chrono::seconds(*seconds);
  }
  const std::size_t sessions = worker_pool_.shared_limits().sessions.used();
  return json_response({{"seconds_left", drain_(timeout).count()}, {"sessions", sessions}},
                       Status::accepted);
}

}  // namespace volley::http
