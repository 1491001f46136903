// A room's players whose input comes from the server: the bots that its rules add, and the players
// of `test` and `simulate`. The match gets them as ordinary input, so a replay needs none of this.
#pragma once

#include "protocol/hunting/strategy.hpp"
#include "server/host/rooms/message_relay.hpp"

namespace volley::host {

class Bots {
 public:
  /// All three must outlive it.
  Bots(Seats& seats, MatchRunner& runner, MessageRelay& relay)
      : seats_(seats), runner_(runner), relay_(relay) {}

  /// Seats a player with no connection. Returns false if there is no seat for them.
  bool add(std::string name, bool is_bot, std::string profile = {});
  /// Has a seated player hunt, whatever their connection sends.
  void drive(Seat seat);
  /// If no seat is free, removes the newest bot.
  void make_way();
  /// For a match that starts again, whose rules will add their own.
  void remove_all();

  /// Call after each step. It queues what the rules have asked for, and the hunters' next input.
  /// Until `may_seat`, the bots that are asked for wait.
  void play(bool may_seat);

 private:
  struct Driven {
    Seat seat = 0;
    sim::SessionId session = 0;
    bool fills_seat = false;  // It is there for `RulesOutput::seats_to_fill`.
    hunting::Strategy strategy;
  };

  void remove(Seat seat);
  void follow_requests(const script::SeatRequests& requests);
  void seat_bots(std::size_t seats_to_fill);
  void queue_input(Driven& driven);
  /// Drops those whose sessions have ended, as by a kick.
  void forget_leavers();

  Seats& seats_;
  MatchRunner& runner_;
  MessageRelay& relay_;
  std::vector<Driven> driven_;  // The oldest first.
  std::vector<std::string> waiting_names_;
  std::uint32_t drivers_made_ = 0;
  /// A leaky bucket limits how fast bots join, since each gets a pool that may outlive it.
  std::int32_t join_debt_ticks_ = 0;
};

}  // namespace volley::host
