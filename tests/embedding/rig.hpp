// The real shared library on a real socket, relayed to a simulated match and run on its clock.
#pragma once

#include "tests/embedding/handle.hpp"
#include "tests/support/match.hpp"

namespace volley::test {

[[nodiscard]] volley_status status_of(const Handle& client);

/// A UDP socket on a free loopback port, which answers whoever wrote to it last.
class Responder {
 public:
  Responder();
  ~Responder();
  Responder(const Responder&) = delete;
  Responder& operator=(const Responder&) = delete;

  [[nodiscard]] std::optional<std::vector<std::uint8_t>> receive();
  void answer(link::Bytes datagram) const;

  link::Address address;
  std::uint16_t peer_port = 0;

 private:
  int descriptor_;
};

class Rig {
 public:
  /// An event with its text, which the library would not keep.
  struct Event : volley_event {
    std::string name_text;
    std::string json_text;
  };

  explicit Rig(content::Game game = duel());

  /// One that leads through the relay.
  [[nodiscard]] link::TokenBytes token();
  /// Runs until it is playing. Throws if it does not get there.
  void connect();
  void set_input(const volley_input& input) const;

  /// Everything but the client's part of a tick.
  void run_server();
  [[nodiscard]] double now() const;
  void run(int ticks = 1);
  /// False if the condition has not held within ten seconds.
  [[nodiscard]] bool run_until(const std::function<bool()>& condition);

  [[nodiscard]] volley_status status() const { return status_of(client); }
  [[nodiscard]] std::vector<volley_bullet> bullets() const {
    return list_of<volley_bullet>(client, volley_get_bullets);
  }
  [[nodiscard]] std::vector<volley_player> players() const {
    return list_of<volley_player>(client, volley_get_players);
  }
  [[nodiscard]] std::vector<Event> events_of(volley_event_type type) const;

  Match match;
  Handle client = make_handle();
  std::vector<Event> events;  // All so far.
  bool is_cut_off = false;
  /// Changes each of the server's payloads, which is then sealed with the right key again.
  std::function<void(std::vector<std::uint8_t>&)> tamper;

 private:
  void pass_on(link::Bytes datagram);

  Responder relay_;
  link::Key server_key_{};
};

}  // namespace volley::test
