#include "server/cli/web_port.hpp"

#include <spdlog/spdlog.h>

#include "protocol/platform/address_text.hpp"
#include "server/cli/games.hpp"

namespace volley::cli {
namespace {

// Beyond the seats: a player who reconnects has two, and one who gets no seat is told why.
constexpr std::size_t spare_websockets = 256;
constexpr int seconds_of_patience = 2;

}  // namespace

WebPort::WebPort(boost::asio::io_context& context, std::unique_ptr<http::Listener> listener,
                 const Options& options, int tick_rate)
    : context_(context), options_(options), listener_(std::move(listener)) {
  while (transports_.size() < options.workers) {
    transports_.push_back(std::make_unique<host::WebSocketTransport>(
        options.max_sessions + spare_websockets, seconds_of_patience * tick_rate));
  }
}

std::string WebPort::websocket_url(link::Address machine, std::uint16_t public_port) const {
  if (!options_.public_web_url.empty()) return options_.public_web_url;
  machine.port = public_port != 0 ? public_port : listener_->address().port;
  return "ws://" + platform::to_string(machine) + "/ws";
}

void WebPort::start(const host::WorkerPool& worker_pool, http::Control& control,
                    bool is_join_open) {
  gateway_ = std::make_unique<http::WebGateway>(context_, worker_pool, transports_);
  routes_ = std::make_unique<http::WebRoutes>(
      control, *gateway_,
      http::WebConfig{is_join_open, options_.public_web_url, options_.allowed_origins,
                      bundled_games().parent_path() / "web"});
  listener_->start([this](const http::Request& request, const http::Respond& respond) {
    routes_->serve(request, respond);
  });
  spdlog::info("browsers play at http://{}/{}",
               platform::to_string(as_reached(listener_->address())),
               routes_->has_page() ? "" : ", once ./dev web has built the page");
  if (!is_join_open)
    spdlog::info("the page needs --open-join; without it, browsers need a backend's tokens");
}

void WebPort::sweep() { gateway_->sweep(); }

host::WebReport WebPort::report() {
  host::WebReport report = gateway_->report();
  report.refusals[static_cast<std::size_t>(host::WebRefusal::too_many_connections)] +=
      listener_->evictions();
  return report;
}

}  // namespace volley::cli
