// Builds the list of events for one update. Entities are drawn a little in the past, so their hits
// and deaths wait until the frame that shows them.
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
    bool is_present = false;
    std::uint32_t occupants = 0;  // `Player::occupants` as of the last join event.
  };

  /// One of the local player's that has been reported, and that the server has yet to send.
  struct PredictedBeam {
    Tick tick;
    Vec from;
    Angle angle;
    BulletKindIndex kind = 0;
  };

  volley_event& add(volley_event_type type, Vec position = {});
  void add_messages(const Session& session);
  void add_shots(const Session& session, const Screen& screen, const Definitions& game);
  void add_beams(const ShotEvent& shot, const Screen& screen, const Definitions& game);
  [[nodiscard]] bool take_prediction_of(const Flash& flash, const Definitions& game);
  void add_kills(const Session& session, const Definitions& game);
  void start_level(const Replica& replica);
  void compare_occupant(Seat seat, const Player& player);
  void add_hits(const Definitions& game, Tick entity_tick);
  void compare_entities(const Replica& replica, const Screen& screen);
  volley_event& add_entity(volley_event_type type, const Entity& entity, const Definitions& game);
  void add_flashes(const Replica& replica);

  std::vector<volley_event> events_;
  std::vector<Shown> players_;  // By seat.
  std::vector<Entity> entities_;
  std::vector<Entity> earlier_entities_;
  std::vector<HitReport> waiting_hits_;
  std::vector<PredictedBeam> predicted_beams_;
  std::vector<Flash> flashes_;
  std::vector<Message> messages_;
  bool holds_messages_ = false;
};

}  // namespace volley::client::c_api
