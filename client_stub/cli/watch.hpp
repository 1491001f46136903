// --watch: one bot's view of the fight, above the server's figures for that room's pools.
#pragma once

#include "client_stub/cli/swarm.hpp"
#include "client_stub/cli/terminal.hpp"

namespace volley::client {

/// If the output is not a terminal, prints only the figures, every two seconds.
class Watch {
 public:
  explicit Watch(const Url& server);

  void update(const Swarm& swarm, link::Time now);

 private:
  void refresh_table(const Replica& replica, link::Time now);
  void note_news(const Session& session, const Replica& replica);

  std::optional<FullScreen> screen_;
  HttpClient http_;
  std::string footer_;
  bool asking_ = false;
  link::Time next_refresh_;
  link::Time next_frame_;
  std::string table_;
  std::string news_;
};

}  // namespace volley::client
