// Builds the list of events for one update. The server sends state rather than events, so hits and
// enemies' deaths are found by comparing this frame with the last, and coincide with what is drawn.
#pragma once

#include "client_stub/c_api/boundary.hpp"
#include "client_stub/library/session.hpp"

namespace volley::client::c_api {

class EventBuilder {
 public:
  /// Call after each `Session::poll`.
  void update(const Session& session);

  /// The events' strings are valid until the next update.
  [[nodiscard]] std::span<const volley_event> events() const { return events_; }

 private:
  struct Shown {
    Vec position;
    std::uint16_t health = 0;
    bool is_present = false;
    std::uint32_t occupants = 0;  // `Player::occupants` as of the last join event.
  };

  volley_event& add(volley_event_type type, Vec position = {});
  void add_messages(const Session& session);
  void add_shots(const Session& session, const Screen& screen);
  void add_kills(const Session& session);
  void start_level(const Replica& replica);
  void compare_occupant(Seat seat, const Player& player);
  void compare_health(Seat seat, const Player& player, const Screen& screen);
  void compare_entities(const Replica& replica, const Screen& screen);
  void add_entity(volley_event_type type, const Entity& entity, const Definitions& game);
  void add_flashes(const Replica& replica);

  std::vector<volley_event> events_;
  std::vector<Shown> players_;  // By seat.
  std::vector<Entity> entities_;
  std::vector<Entity> earlier_entities_;
  std::vector<Flash> flashes_;
  std::vector<Message> messages_;
  bool holds_messages_ = false;
};

}  // namespace volley::client::c_api
