// Runs any number of bots on one thread, from joining to leaving.
#pragma once

#include <deque>

#include "client_stub/cli/options.hpp"
#include "client_stub/cli/summary.hpp"
#include "client_stub/library/bot.hpp"
#include "client_stub/library/hunter.hpp"
#include "client_stub/net/join.hpp"

namespace volley::client {

class Swarm {
 public:
  /// Called the first time that a bot stops for each reason.
  using OnFailure = std::function<void(const std::string& reason)>;

  Swarm(const Options& options, OnFailure on_failure, link::Time now);

  void poll(link::Time now);
  void leave(link::Time now);

  /// Whether every bot has failed, or has played its one match.
  [[nodiscard]] bool is_over() const { return failed_ + retired_ == options_.bots; }
  [[nodiscard]] Summary summary(link::Time now) const;

  /// Null while no bot is playing.
  [[nodiscard]] const Session* first_playing() const;

 private:
  /// Counters for one connection, or summed over a bot's connections.
  struct Counts {
    std::uint64_t snapshots = 0;
    std::uint64_t bullets_seen = 0;
    std::uint64_t payloads = 0;
    std::uint64_t payload_bytes = 0;
    std::uint64_t corrections = 0;
  };

  /// A bot's session in one match, with its source of tokens.
  struct MatchSession {
    MatchSession(Swarm& swarm, int number);

    JoinUrl tokens;
    Session session;
    std::uint32_t reconnections = 0;
  };

  struct Member {
    Member(Swarm& swarm, int index, link::Time now);

    int number;
    Bot bot;
    Hunter hunter;
    std::unique_ptr<MatchSession> match;
    bool has_stopped = false;
    bool has_finished = false;
    link::Time first_heard;  // When the bot began to play.
    /// When the bot last had a session.
    link::Time last_connected;
    std::uint32_t reconnections = 0;
    Counts earlier;
    Counts total;
    std::uint64_t kills_seen = 0;
    std::uint64_t shots_confirmed = 0;
    std::uint64_t shots_refused = 0;
  };

  void add_members(link::Time now);
  static void count(Member& member);
  void play(Member& member, link::Time now);
  void finish(Member& member);
  void fail(const std::string& reason, int bots);

  const Options& options_;
  OnFailure on_failure_;
  link::Time started_;
  std::string websocket_url_;
  std::unique_ptr<Network> real_network_;
  PoorNetwork network_;
  HttpClient http_;
  std::deque<Member> members_;
  int failed_ = 0;
  int retired_ = 0;
  std::string result_ = "null";
  std::map<std::string, int> failures_;
};

}  // namespace volley::client
