// Any number of bots on one thread, from their joins to their leaving.
#pragma once

#include "client_stub/cli/options.hpp"
#include "client_stub/cli/summary.hpp"
#include "client_stub/library/bot.hpp"
#include "client_stub/net/http_client.hpp"
#include "client_stub/net/udp_client.hpp"

namespace volley::client {

class Swarm {
 public:
  /// Called the first time that a bot stops for each reason.
  using OnFailure = std::function<void(const std::string& reason)>;

  Swarm(const Options& options, OnFailure on_failure, link::Time now);

  void poll(link::Time now);
  void leave(link::Time now);

  [[nodiscard]] bool all_failed() const { return failed_ == options_.bots; }
  [[nodiscard]] Summary summary(link::Time now) const;

  /// Null while no bot is playing.
  [[nodiscard]] const Client* first_playing() const;

 private:
  struct Member {
    Bot bot;
    std::unique_ptr<UdpClient> udp;
    bool failed = false;
    link::Time first_heard;  // When its first payload came, and when it last had a connection.
    link::Time last_connected;
    std::uint64_t kills_seen = 0;
  };

  void ask_for_tokens();
  void on_join_result(Member& member, const HttpResult& result);
  void play(Member& member, link::Time now);
  void fail(Member& member, const std::string& reason);

  const Options& options_;
  OnFailure on_failure_;
  link::Time started_;
  Network network_;
  std::vector<Member> members_;
  HttpClient http_;
  int asked_ = 0;
  int waiting_ = 0;
  int failed_ = 0;
  std::map<std::string, int> failures_;
};

}  // namespace volley::client
