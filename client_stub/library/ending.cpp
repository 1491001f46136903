#include "client_stub/library/ending.hpp"

namespace volley::client {

Ending ending_of(fb::Farewell farewell) {
  switch (farewell) {
    case fb::Farewell::RoomFull: return Ending::room_full;
    case fb::Farewell::ServerFull: return Ending::server_full;
    case fb::Farewell::BadTicket: return Ending::bad_ticket;
    case fb::Farewell::WrongVersion: return Ending::wrong_version;
    case fb::Farewell::Replaced: return Ending::replaced;
    case fb::Farewell::TooSlow: return Ending::too_slow;
    case fb::Farewell::ProtocolError: return Ending::protocol_error;
    case fb::Farewell::ShuttingDown: return Ending::server_shut_down;
    case fb::Farewell::TimedOut: return Ending::not_heard;
    case fb::Farewell::SeatLost: return Ending::seat_lost;
    case fb::Farewell::Kicked: return Ending::kicked;
    case fb::Farewell::RoomClosed: return Ending::room_closed;
    case fb::Farewell::MatchOver: return Ending::match_over;
    case fb::Farewell::RulesFailed: return Ending::rules_failed;
    case fb::Farewell::Draining: return Ending::draining;
    case fb::Farewell::TooTalkative: return Ending::too_talkative;
    default: return Ending::closed_by_server;
  }
}

Ending ending_of(link::Client::State state) {
  switch (state) {
    case link::Client::State::denied: return Ending::server_full;
    case link::Client::State::unanswered: return Ending::unreachable;
    case link::Client::State::token_expired: return Ending::token_expired;
    case link::Client::State::timed_out: return Ending::timed_out;
    default: return Ending::closed_by_server;
  }
}

bool is_recoverable(Ending ending) {
  constexpr auto recoverable = std::to_array(
      {Ending::unreachable, Ending::token_expired, Ending::timed_out, Ending::too_slow,
       Ending::closed_by_server, Ending::not_heard, Ending::join_unanswered, Ending::no_socket});
  return std::ranges::count(recoverable, ending) > 0;
}

std::string_view describe(Ending ending) {
  switch (ending) {
    case Ending::left: return "left the room";
    case Ending::unreachable: return "the server does not answer";
    case Ending::token_expired: return "the connect token expired";
    case Ending::timed_out: return "the server has gone silent";
    case Ending::room_full: return "the room is full";
    case Ending::server_full: return "the server is full";
    case Ending::bad_ticket: return "the token's user data is not a ticket";
    case Ending::wrong_version: return "the server speaks another version of the protocol";
    case Ending::replaced: return "the same player has connected from elsewhere";
    case Ending::too_slow: return "the connection could not keep up";
    case Ending::protocol_error: return "one end sent what the other cannot read";
    case Ending::server_shut_down: return "the server shut down";
    case Ending::not_heard: return "the server has not heard from this client for too long";
    case Ending::seat_lost: return "the seat was given up before the client was back";
    case Ending::wrong_protocol: return "the connect token is for another protocol than Volley's";
    case Ending::join_unanswered: return "no connect token could be had";
    case Ending::unauthorized: return "the API key is missing or wrong";
    case Ending::join_refused: return "a connect token was refused";
    case Ending::no_socket: return "no socket could be opened";
    case Ending::kicked: return "the player was removed from the room";
    case Ending::room_closed: return "the room was closed";
    case Ending::match_over: return "the match is over";
    case Ending::rules_failed: return "the game's script failed; the server's log says where";
    case Ending::draining: return "the server takes no new players";
    case Ending::too_talkative: return "the client sent too many messages";
    case Ending::closed_by_server: break;
  }
  return "the server closed the connection";
}

}  // namespace volley::client
