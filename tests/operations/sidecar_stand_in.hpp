// Stands in for the Agones SDK server on a loopback port, with the quirks of its REST interface.
#pragma once

#include <mutex>
#include <thread>

#include "server/http/message.hpp"
#include "tests/integration/process.hpp"

namespace volley::test {

class SidecarStandIn {
 public:
  struct GameServer {
    std::string state = "Scheduled";
    bool has_counter = true;
    bool takes_rooms = true;
    std::int64_t count = 0;
    std::int64_t capacity = 3;
    std::vector<int> ports{7001, 7002};
    int health_pings = 0;
    int refused_calls = 0;  // With a 400 or a 500.
  };

  /// The stand-in has a port at once, but refuses connections until `start`.
  SidecarStandIn();
  ~SidecarStandIn();

  void start();
  void stop();
  /// Returns the NAME=value that points a server at this port.
  [[nodiscard]] std::string variable() const;

  [[nodiscard]] GameServer read() const;
  void change(const std::function<void(GameServer&)>& edit);
  /// Does what a GameServerAllocation that increments the counter would.
  void allocate();
  [[nodiscard]] bool reaches(const std::string& state, std::int64_t count) const;

 private:
  [[nodiscard]] http::Response answer(const http::Request& request);
  [[nodiscard]] http::Response describe();
  [[nodiscard]] http::Response counter(const http::Request& request);

  int placeholder_;  // A socket that keeps the port from others.
  std::uint16_t port_ = 0;
  mutable std::mutex mutex_;
  GameServer server_;
  std::jthread thread_;
};

}  // namespace volley::test
