// The routes that change something: joining, and what a backend may do.
#pragma once

#include "server/host/rooms/catalog.hpp"
#include "server/host/threads/dispatcher.hpp"
#include "server/http/message.hpp"
#include "server/http/server_report.hpp"

namespace volley::http {

/// Starts a drain with this timeout, or with --drain-timeout if nullopt. Returns the time left.
using Drain = std::function<std::chrono::seconds(std::optional<std::chrono::seconds>)>;

constexpr std::chrono::seconds max_drain_timeout = std::chrono::hours(24);

[[nodiscard]] Response response_to(host::JoinRefusal refusal, const std::string& room = {});
/// For any outcome but `done`.
[[nodiscard]] Response response_to(host::Dispatcher::Outcome outcome, const std::string& room);

/// Each route throws BadRequest for a malformed request.
class Control {
 public:
  Control(const host::WorkerPool& worker_pool, const host::Catalog& catalog,
          host::Dispatcher& dispatcher, Drain drain)
      : worker_pool_(worker_pool),
        catalog_(catalog),
        dispatcher_(dispatcher),
        drain_(std::move(drain)) {}

  /// The answer has `websocket_url`, unless that is empty. `denial` is what a request for a
  /// backend's rights gets, or nullopt if the caller has them.
  void join(std::string_view body, const std::string& websocket_url,
            const std::optional<Response>& denial, const Respond& respond);
  void set_profile(std::string_view body, const Respond& respond);
  void create_room(std::string_view body, const Respond& respond);
  void close_room(const std::string& room, const Respond& respond);
  void kick(const std::string& room, const std::string& session, const Respond& respond);
  [[nodiscard]] Response drain(std::string_view body) const;

  [[nodiscard]] const RefusalCounts& refusals() const { return refusals_; }

 private:
  [[nodiscard]] host::Catalog::GamePointer game_named(const std::string& name) const;
  [[nodiscard]] Response refuse(host::JoinRefusal refusal, const std::string& room);

  const host::WorkerPool& worker_pool_;
  const host::Catalog& catalog_;
  host::Dispatcher& dispatcher_;
  Drain drain_;
  RefusalCounts refusals_{};
};

}  // namespace volley::http
