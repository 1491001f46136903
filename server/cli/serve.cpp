#include "server/cli/serve.hpp"

#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <spdlog/spdlog.h>

#include "protocol/shell/address_text.hpp"
#include "protocol/shell/process.hpp"
#include "protocol/shell/secret_file.hpp"
#include "server/cli/logging.hpp"
#include "server/host/station.hpp"
#include "server/http/listener.hpp"
#include "server/http/routes.hpp"

namespace volley::cli {
namespace {

// Nothing if anyone may join.
std::optional<std::string> join_key(const Options& options) {
  if (!options.api_key_file.empty()) {
    std::string key = shell::read_api_key(options.api_key_file);
    if (!options.open_join) return key;
  } else if (!options.open_join && !shell::is_loopback(options.bind)) {
    throw shell::UsageError(
        "this --bind address is reachable from outside; give --api-key-file FILE to require a key "
        "for joining, or --open-join to let anyone join");
  }
  return std::nullopt;
}

template <class Socket, class... Context>
Socket listen_on(link::Address address, std::uint16_t port, std::string_view flag,
                 Context&... context) {
  address.port = port;
  try {
    return Socket(context..., address);
  } catch (const std::system_error& failure) {
    const bool is_ports_fault = failure.code() == std::errc::address_in_use ||
                                failure.code() == std::errc::permission_denied;
    throw std::runtime_error(fmt::format("cannot listen on {} ({}): {}; {}",
                                         shell::to_string(address), flag, failure.code().message(),
                                         is_ports_fault
                                             ? fmt::format("choose another port with {}", flag)
                                             : "give --bind an address that this machine has"));
  }
}

link::Address public_address(const Options& options, const link::Address& bound) {
  if (options.public_address) return *options.public_address;
  if (shell::is_wildcard(bound)) return {.ip = {127, 0, 0, 1}, .port = bound.port};
  return bound;
}

// Tokens are dated in whole seconds. Starting on a new one tells those minted for an earlier run
// with this key from those minted for this run.
std::uint64_t wait_for_new_second() {
  const auto second = std::chrono::ceil<std::chrono::seconds>(std::chrono::system_clock::now());
  std::this_thread::sleep_until(second);
  return static_cast<std::uint64_t>(second.time_since_epoch().count());
}

void log_start(const Options& options, const sim::Game& game, const host::WorkerConfig& config,
               bool needs_key) {
  const link::Address& named = config.gate.public_address;
  spdlog::info("tokens name {}{}", shell::to_string(named),
               shell::is_loopback(named)
                   ? ", which only this machine reaches; --public-address changes that"
                   : "");
  spdlog::info("game {:?}: {} ticks and {} snapshots a second, {} players a room, seed {}",
               game.name, game.tick_rate, game.snapshot_rate, game.max_players, config.lobby.seed);
  if (needs_key) {
    spdlog::info("joining needs the API key");
  } else {
    spdlog::log(shell::is_loopback(options.bind) ? spdlog::level::info : spdlog::level::warn,
                "anyone who reaches the HTTP port can join");
  }
}

}  // namespace

void serve(const Options& options, const sim::Game& game) {
  const std::optional<std::string> key_for_joining = join_key(options);
  const bool key_outlives_process = !options.key_file.empty();
  const link::Key token_key =
      key_outlives_process ? shell::read_token_key(options.key_file) : link::random_key();

  const Logging logging(options.log_level, options.log_format == "json");
  boost::asio::io_context context;
  boost::asio::signal_set signals(context, SIGINT, SIGTERM);
  auto listener =
      listen_on<http::Listener>(options.bind, options.http_port, "--http-port", context);
  auto socket = listen_on<host::UdpSocket>(options.bind, options.port, "--port");

  const host::WorkerConfig config{
      .gate = {.key = token_key,
               .public_address = public_address(options, socket.address()),
               .first_mint_second = key_outlives_process ? wait_for_new_second() : 0},
      .lobby = {.max_rooms = options.max_rooms,
                .max_sessions = options.max_sessions,
                .seed = options.seed.value_or(link::random_number())}};
  host::Station station(game, config, socket, host::real_time());
  listener.start(http::Routes(game, station.mailbox(), key_for_joining));
  signals.async_wait([&context](const boost::system::error_code& /*failure*/, int signal) {
    spdlog::info("stopping on {}", signal == SIGINT ? "SIGINT" : "SIGTERM");
    context.stop();
  });

  spdlog::info("Volley {} listening on udp://{} and http://{}", VOLLEY_VERSION,
               shell::to_string(socket.address()), shell::to_string(listener.address()));
  log_start(options, game, config, key_for_joining.has_value());
  socket.warn_if_buffer_is_small();

  const std::jthread worker([&station](const std::stop_token& stop) { station.run(stop); });
  context.run();
}

}  // namespace volley::cli
