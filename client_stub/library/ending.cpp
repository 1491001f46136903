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

std::string_view describe(Ending ending) {
  switch (ending) {
    case Ending::left: return "left the room";
    case Ending::unreachable: return "the server does not answer over UDP";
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
    case Ending::closed_by_server: break;
  }
  return "the server closed the connection";
}

}  // namespace volley::client
