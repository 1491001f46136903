// A real server with an API key, as a backend and its players see it.
#pragma once

#include "client_stub/library/given_tokens.hpp"
#include "client_stub/library/session.hpp"
#include "client_stub/net/udp_network.hpp"
#include "tests/integration/running_server.hpp"

namespace volley::test {

struct Reply {
  int status = 0;
  boost::json::value body;

  /// Returns a text field of the body, or "" if there is none.
  [[nodiscard]] std::string text(std::string_view key) const;
};

/// A production client on a real socket. It is polled only while one of its functions runs.
class UdpPlayer {
 public:
  /// The token is base64.
  explicit UdpPlayer(std::string_view token);

  void poll() { session_.poll(link::Time::clock::now()); }
  [[nodiscard]] bool play_until(const std::function<bool()>& condition);
  [[nodiscard]] bool connects();
  /// Plays until a snapshot of a later tick than the last has come, and calls `meanwhile` after
  /// each poll. Returns false if none comes.
  [[nodiscard]] bool sees_room_go_on(const std::function<void()>& meanwhile = [] {});
  [[nodiscard]] std::optional<client::Ending> ending();
  [[nodiscard]] const client::Client& client() const { return *session_.client(); }
  [[nodiscard]] client::Session& session() { return session_; }
  [[nodiscard]] bool is_playing() const {
    return session_.state() == client::Session::State::playing;
  }
  [[nodiscard]] bool send(std::string_view name, std::string_view json) {
    return session_.send(name, json);
  }
  void leave() { session_.leave(link::Time::clock::now()); }

 private:
  client::UdpNetwork network_;
  client::GivenTokens tokens_;
  client::Session session_{network_, tokens_};
};

class Backend {
 public:
  static constexpr const char* api_key = "open-sesame";

  explicit Backend(Words arguments = {}, Words environment = {}, const std::string& limits = {});

  /// `line` is a method and a path.
  [[nodiscard]] Reply call(const std::string& line, const std::string& body = "",
                           const std::string& key = api_key) const;
  /// Returns a base64 token from POST /v1/join. Throws if the join is refused.
  [[nodiscard]] std::string token_for(const std::string& body) const;
  [[nodiscard]] Process bots(Words arguments) const;
  [[nodiscard]] bool logs(const std::string& words) const;

  TemporaryFolder folder;
  std::string key_file = folder.write("api.key", api_key);
  RunningServer server;
};

[[nodiscard]] link::Address address_in(std::string_view token);

}  // namespace volley::test
