#include "server/cli/serve.hpp"

#include <csignal>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <spdlog/spdlog.h>

#include "protocol/platform/address_text.hpp"
#include "protocol/platform/process.hpp"
#include "protocol/platform/secret_file.hpp"
#include "server/agones/agent.hpp"
#include "server/cli/allocator.hpp"
#include "server/cli/forced_exit.hpp"
#include "server/cli/logging.hpp"
#include "server/cli/memory_headroom.hpp"
#include "server/cli/output_folder.hpp"
#include "server/cli/reloader.hpp"
#include "server/cli/result_store.hpp"
#include "server/cli/web_port.hpp"

namespace volley::cli {
namespace {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using std::chrono::seconds;

// Longer than a stuck worker, unwritten results and the log together may take as the server exits.
constexpr seconds exit_grace{4};
// Also the least that a drain takes, which lets the answer to POST /v1/drain get out.
constexpr auto drain_check_interval = std::chrono::milliseconds(50);
// A worker that has stalled must not keep the process from ending.
constexpr auto drain_grace = seconds(1);

constexpr auto time_to_see_ready = seconds(1);
constexpr auto watch_interval = std::chrono::milliseconds(200);

http::RoutesConfig routes_config(const Options& options) {
  http::RoutesConfig config{.is_join_open = options.open_join,
                            .has_session_metrics = !options.no_session_metrics};
  if (!options.api_key_file.empty()) {
    config.api_key = platform::read_api_key(options.api_key_file);
  } else if (options.open_join || platform::is_loopback(options.bind)) {
    config.is_join_open = true;
  } else {
    throw platform::UsageError(
        "this --bind address is reachable from outside; give --api-key-file FILE to require a key "
        "for joining, or --open-join to let anyone join");
  }
  return config;
}

host::WorkerConfig worker_config(const Options& options) {
  return {
      .handshake = {.key = options.key_file.empty() ? link::random_key()
                                                    : platform::read_token_key(options.key_file)},
      .lobby = {.max_rooms = options.max_rooms,
                .max_sessions = options.max_sessions,
                .seed = options.seed.value_or(link::random_number()),
                .shared_limits =
                    std::make_shared<host::SharedLimits>(options.max_rooms, options.max_sessions),
                .pauses_on_failure = options.watch},
      .max_tick_load_percent = options.max_tick_load_percent};
}

template <class Socket, class... Context>
std::unique_ptr<Socket> listen_on(link::Address address, std::uint16_t port, std::string_view flag,
                                  Context&... context) {
  address.port = port;
  try {
    return std::make_unique<Socket>(context..., address);
  } catch (const std::system_error& failure) {
    const bool is_ports_fault = failure.code() == std::errc::address_in_use ||
                                failure.code() == std::errc::permission_denied;
    throw std::runtime_error(
        fmt::format("cannot listen on {} ({}): {}; {}", platform::to_string(address), flag,
                    failure.code().message(),
                    is_ports_fault ? fmt::format("choose another port with {}", flag)
                                   : "give --bind an address that this machine has"));
  }
}

// Tokens are dated in whole seconds. Starting on a new one tells those minted for an earlier run
// with this key from those minted for this run.
std::uint64_t wait_for_new_second() {
  const auto now = std::chrono::system_clock::now();
  const auto second = std::chrono::ceil<seconds>(now);
  // Not `sleep_until`, which would wait longer if the clock were set back.
  std::this_thread::sleep_for(second - now);
  return static_cast<std::uint64_t>(second.time_since_epoch().count());
}

// The main thread: HTTP, signals and timers, around a pool of workers.
class Server {
 public:
  Server(const Options& options, host::Catalog catalog)
      : options_(options),
        catalog_(std::move(catalog)),
        routes_config_(routes_config(options)),
        worker_config_(worker_config(options)),
        logging_(std::in_place, options.log_level, options.log_format == "json"),
        listener_(
            listen_on<http::Listener>(options.bind, options.http_port, "--http-port", context_)) {
    for (std::size_t worker = 0; worker < options.workers; ++worker) {
      const auto port = static_cast<std::uint16_t>(options.port == 0 ? 0 : options.port + worker);
      sockets_.push_back(listen_on<host::UdpSocket>(options.bind, port, "--port"));
    }
    if (options.web_port) {
      web_port_ = std::make_unique<WebPort>(
          context_,
          listen_on<http::Listener>(options.bind, *options.web_port, "--web-port", context_),
          options, catalog_.default_game()->tick_rate);
    }
    replay::Storage& storage = worker_config_.lobby.storage;
    storage.replays = output_folder("--record", options.record_folder);
    if (!storage.replays.empty()) storage.disk_writer = &disk_writer_.emplace();
    results_ = std::make_unique<ResultStore>(options, routes_config_.api_key);
    storage.results = results_->writer();
    worker_config_.lobby.shared_limits->shortage = [this](host::Newcomer newcomer) {
      return shortage(newcomer);
    };
    if (!options.key_file.empty())
      worker_config_.handshake.first_mint_second = wait_for_new_second();
  }

  int run() {
    spdlog::info("Volley {} listening on udp://{} and http://{}", VOLLEY_VERSION,
                 platform::to_string(sockets_[0]->address()),
                 platform::to_string(listener_->address()));
    for (const std::string& warning : options_.warnings) spdlog::warn("{}", warning);
    for (const std::string& warning : results_->warnings()) spdlog::warn("{}", warning);
    listener_->set_body_limit(
        [this](std::string_view path) { return http::body_limit(routes_config_, path); });
    listener_->start([this](const http::Request& request, const http::Respond& respond) {
      if (routes_ || request.method != "POST") {
        answer(request, respond);
        return;
      }
      // Agones may allocate the server before the agent has seen that it is Ready.
      const auto timer = std::make_shared<asio::steady_timer>(context_, time_to_see_ready);
      timer->async_wait(
          [this, timer, request, respond](ErrorCode /*failure*/) { answer(request, respond); });
    });
    await_signal();
    if (options_.agones_port) {
      start_through_agones(*options_.agones_port);
    } else {
      start(options_.public_addresses, 0);
    }
    run_until_stopped();
    // Asio would restore the default actions, and one more signal would turn exit code 0 into 143.
    signals_.clear();
    force_exit_after_next_signal(exit_grace);
    if (stop_signals_ > 1) std::raise(SIGTERM);  // The second signal has come already.
    return stop();
  }

 private:
  void answer(const http::Request& request, const http::Respond& respond) {
    if (routes_) {
      routes_->serve(request, respond);
    } else {
      respond(http::error(http::Status::unavailable, "starting",
                          "the server is waiting for Agones to make it Ready"));
    }
  }

  // The handlers that must go on wait for their next event before they do any work.
  void run_until_stopped() {
    while (!context_.stopped()) {
      try {
        context_.run();
      } catch (const std::bad_alloc&) {
        spdlog::error("gave up a request, a sample or a reload, for lack of memory");
      }
    }
  }

  // Returns the exit code.
  int stop() {
    const bool have_workers_stopped = !worker_pool_ || worker_pool_->stop(is_exit_forced);
    const bool has_written_results = results_->close();
    if (have_workers_stopped) return has_written_results ? 0 : platform::exit_failed;
    spdlog::critical("a worker has not stopped in time, so some of its rooms end without closing");
    logging_.reset();
    std::_Exit(platform::exit_failed);
  }

  [[nodiscard]] std::optional<host::JoinRefusal> shortage(host::Newcomer newcomer) const {
    if (!memory_.is_enough_for(newcomer)) return host::JoinRefusal::out_of_memory;
    return results_->shortage();
  }

  void start_through_agones(std::uint16_t port) {
    spdlog::info("waiting for Agones, on port {}", port);
    const bool wants_addresses = options_.public_addresses.empty();
    const auto on_ready = [this, wants_addresses](const std::vector<link::Address>& addresses,
                                                  std::uint16_t web_port) {
      asio::post(context_,
                 [this, web_port, own = wants_addresses ? addresses : options_.public_addresses] {
                   start(own, web_port);
                 });
    };
    const auto on_failure = [this](const std::string& why) {
      asio::post(context_, [why] { throw std::runtime_error(why); });
    };
    agent_ = std::make_unique<agones::Agent>(agones::AgentConfig{
        .port = port,
        .workers = options_.workers,
        .wants_addresses = wants_addresses,
        .on_ready = on_ready,
        .on_failure = on_failure,
        .is_delivering = [this] { return results_->is_delivering(); },
        .on_retired = [this] { asio::post(context_, [this] { drain(std::nullopt); }); }});
  }

  // With no addresses, or a web port of 0, clients are sent to the sockets' own.
  void start(const std::vector<link::Address>& addresses, std::uint16_t public_web_port) {
    std::vector<host::WorkerPool::Endpoint> endpoints;
    endpoints.reserve(sockets_.size());
    for (const auto& socket : sockets_) {
      endpoints.push_back(
          {socket.get(),
           addresses.empty() ? as_reached(socket->address()) : addresses[endpoints.size()],
           web_port_ ? web_port_->transport(endpoints.size()) : nullptr});
    }
    worker_pool_ = std::make_unique<host::WorkerPool>(catalog_.default_game(), worker_config_,
                                                      endpoints, wake_event_);
    routes_config_.drain = [this](std::optional<seconds> timeout) { return drain(timeout); };
    routes_config_.recordings_lost = [this] {
      return disk_writer_ ? disk_writer_->files_given_up() : 0;
    };
    routes_config_.results = [this] { return results_->figures(); };
    routes_config_.log_lines_left_out = [this] { return logging_->lines_left_out(); };
    if (web_port_) {
      routes_config_.websocket_url =
          web_port_->websocket_url(worker_pool_->address(0), public_web_port);
      routes_config_.web_gateway = [this] { return web_port_->report(); };
    }
    routes_ = std::make_unique<http::Routes>(*worker_pool_, catalog_, routes_config_);
    if (web_port_) web_port_->start(*worker_pool_, routes_->control(), routes_config_.is_join_open);
    reloader_ = std::make_unique<Reloader>(catalog_, *worker_pool_, options_.watch);
    if (options_.watch) await_changes();
    if (agent_) agent_->monitor(*worker_pool_);
    await_wake_event();
    sample_timer_.expires_after(seconds(0));
    await_sample();
    log_start();
  }

  void log_start() const {
    for (host::WorkerIndex worker = 0; worker < worker_pool_->size(); ++worker) {
      const link::Address& named = worker_pool_->address(worker);
      spdlog::info("tokens name {}{}{}", platform::to_string(named),
                   worker_pool_->size() > 1 ? fmt::format(" for worker {}", worker) : "",
                   platform::is_loopback(named)
                       ? ", which only this machine reaches; --public-address changes that"
                       : "");
    }
    const content::Game& game = *catalog_.default_game();
    for (const std::string& warning : game.warnings) spdlog::warn("{}", warning);
    spdlog::info("game {:?}: {} ticks and {} snapshots a second, {} players a room, seed {}",
                 game.name, game.tick_rate, game.network.snapshot_rate, game.max_players,
                 worker_config_.lobby.seed);
    if (routes_config_.is_join_open) {
      spdlog::log(platform::is_loopback(options_.bind) ? spdlog::level::info : spdlog::level::warn,
                  "anyone who reaches the HTTP port{} can join",
                  web_port_ ? " or the web port" : "");
    } else {
      spdlog::info("joining needs the API key");
    }
    sockets_[0]->warn_if_buffer_is_small();
  }

  void await_wake_event() {
    wake_descriptor_.async_wait(asio::posix::stream_descriptor::wait_read,
                                [this](ErrorCode /*failure*/) {
                                  // Waiting again comes first, so that no signal is missed.
                                  wake_event_.reset();
                                  await_wake_event();
                                  worker_pool_->run_completions();
                                });
  }

  void await_sample() {
    // Samples missed in a suspension are skipped, or the history would fill with one moment.
    const auto now = link::Time::clock::now();
    const auto next = sample_timer_.expiry() + seconds(1);
    sample_timer_.expires_at(next > now ? next : now + seconds(1));
    sample_timer_.async_wait([this](ErrorCode /*failure*/) {
      await_sample();
      routes_->sample();
      if (web_port_) web_port_->sweep();
      const bool has_rooms = worker_pool_->has_rooms();
      const bool has_emptied = std::exchange(had_rooms_, has_rooms) && !has_rooms;
      // Once a minute too, or a server that is never empty would keep the pages of ended rooms.
      if (++samples_ % 60 == 0 || has_emptied) release_free_memory();
    });
  }

  void await_changes() {
    watch_timer_.expires_after(watch_interval);
    watch_timer_.async_wait([this](ErrorCode /*failure*/) {
      await_changes();
      reloader_->reload_changed();
    });
  }

  void await_signal() {
    signals_.async_wait([this](ErrorCode /*failure*/, int signal) {
      if (signal != SIGHUP) ++stop_signals_;
      if (signal == SIGHUP) {
        await_signal();
        if (reloader_) reloader_->reload_all();
      } else if (signal == SIGTERM && worker_pool_ && stop_signals_ == 1) {
        await_signal();
        drain(std::nullopt);
      } else {
        spdlog::info("stopping on {}", signal == SIGINT ? "SIGINT" : "SIGTERM");
        context_.stop();
      }
    });
  }

  seconds drain(std::optional<seconds> timeout) {
    host::SharedLimits& shared_limits = worker_pool_->shared_limits();
    const bool has_begun = shared_limits.is_draining();
    const auto now = link::Time::clock::now();
    const seconds allowed = timeout.value_or(seconds(options_.drain_timeout_seconds));
    const seconds reserve = results_->time_to_deliver(allowed);
    shared_limits.drain(now + allowed - reserve);
    drain_ends_ = std::min(drain_ends_, now + allowed - reserve + std::max(reserve, drain_grace));
    const link::Time deadline = shared_limits.drain_deadline().value_or(now);
    const seconds left = std::max(std::chrono::round<seconds>(deadline - now), seconds(0));
    spdlog::info("draining: {} players have up to {} s; SIGINT or a second SIGTERM stops at once",
                 shared_limits.sessions.used(), left.count());
    results_->hurry();
    if (!has_begun) await_drained();
    return left;
  }

  void await_drained() {
    drain_timer_.expires_after(drain_check_interval);
    drain_timer_.async_wait([this](ErrorCode /*failure*/) {
      const host::SharedLimits& shared_limits = worker_pool_->shared_limits();
      if ((shared_limits.sessions.used() > 0 || results_->is_delivering()) &&
          link::Time::clock::now() < drain_ends_) {
        await_drained();
      } else {
        spdlog::info("drained");
        context_.stop();
      }
    });
  }

  // Members are destroyed from the bottom up: the agent, then the routes, then the workers.
  const Options& options_;
  host::Catalog catalog_;
  http::RoutesConfig routes_config_;
  host::WorkerConfig worker_config_;
  std::optional<Logging> logging_;
  MemoryHeadroom memory_;
  std::optional<replay::DiskWriter> disk_writer_;
  std::unique_ptr<ResultStore> results_;
  host::WakeEvent wake_event_;
  asio::io_context context_;
  asio::signal_set signals_{context_, SIGINT, SIGTERM, SIGHUP};
  asio::posix::stream_descriptor wake_descriptor_{context_, dup(wake_event_.descriptor())};
  asio::steady_timer sample_timer_{context_};
  asio::steady_timer drain_timer_{context_};
  asio::steady_timer watch_timer_{context_};
  std::unique_ptr<http::Listener> listener_;
  std::vector<std::unique_ptr<host::UdpSocket>> sockets_;
  std::unique_ptr<WebPort> web_port_;
  std::unique_ptr<host::WorkerPool> worker_pool_;
  std::unique_ptr<http::Routes> routes_;
  std::unique_ptr<Reloader> reloader_;
  std::unique_ptr<agones::Agent> agent_;
  link::Time drain_ends_ = link::Time::max();
  int stop_signals_ = 0;
  bool had_rooms_ = false;
  std::uint64_t samples_ = 0;
};

}  // namespace

int serve(const Options& options, host::Catalog catalog) {
  return Server(options, std::move(catalog)).run();
}

}  // namespace volley::cli
