// Which request goes where, and who may make it.
#pragma once

#include <optional>

#include "server/host/mailbox.hpp"
#include "server/http/message.hpp"
#include "server/sim/game.hpp"

namespace volley::http {

class Routes {
 public:
  /// Without a `join_key` anyone may join.
  Routes(const sim::Game& game, host::Mailbox& mailbox, std::optional<std::string> join_key)
      : game_(game), mailbox_(mailbox), join_key_(std::move(join_key)) {}

  void operator()(const Request& request, const Respond& respond) const;

 private:
  struct Route {
    std::string_view method;
    std::string_view path;
    void (Routes::*serve)(const Request&, const Respond&) const;
  };
  static const std::array<Route, 6> table;

  void serve_index(const Request& request, const Respond& respond) const;
  void serve_join(const Request& request, const Respond& respond) const;
  void serve_metrics(const Request& request, const Respond& respond) const;
  void serve_stats(const Request& request, const Respond& respond) const;
  void serve_health(const Request& request, const Respond& respond) const;
  void serve_readiness(const Request& request, const Respond& respond) const;

  const sim::Game& game_;
  host::Mailbox& mailbox_;
  std::optional<std::string> join_key_;
};

}  // namespace volley::http
