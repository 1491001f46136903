#include "tests/operations/sidecar_stand_in.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/json/parse.hpp>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/http/listener.hpp"

namespace volley::test {
namespace {

http::Response sidecar_error(int status, std::string_view message) {
  return http::json_response({{"code", 2}, {"message", message}},
                             static_cast<http::Status>(status));
}

}  // namespace

SidecarStandIn::SidecarStandIn() : placeholder_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  const int on = 1;
  if (placeholder_ < 0 || setsockopt(placeholder_, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      bind(placeholder_, generic, size) != 0 || getsockname(placeholder_, generic, &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "no port for the sidecar");
  }
  port_ = ntohs(address.sin_port);
}

SidecarStandIn::~SidecarStandIn() { close(placeholder_); }

void SidecarStandIn::start() {
  thread_ = std::jthread([this](const std::stop_token& stop) {
    boost::asio::io_context context;
    http::Listener listener(context, {.ip = {127, 0, 0, 1}, .port = port_});
    listener.start([this](const http::Request& request, const http::Respond& respond) {
      const std::scoped_lock lock(mutex_);
      http::Response response = answer(request);
      if (response.status != http::Status::ok) ++server_.refused_calls;
      respond(std::move(response));
    });
    const std::stop_callback interrupt(stop, [&] { context.stop(); });
    context.run();
  });
}

void SidecarStandIn::stop() { thread_ = {}; }

std::string SidecarStandIn::variable() const {
  return "AGONES_SDK_HTTP_PORT=" + std::to_string(port_);
}

SidecarStandIn::GameServer SidecarStandIn::read() const {
  const std::scoped_lock lock(mutex_);
  return server_;
}

void SidecarStandIn::change(const std::function<void(GameServer&)>& edit) {
  const std::scoped_lock lock(mutex_);
  edit(server_);
}

void SidecarStandIn::allocate() {
  change([](GameServer& server) {
    server.state = "Allocated";
    ++server.count;
  });
}

bool SidecarStandIn::reaches(const std::string& state, std::int64_t count) const {
  return eventually([&] {
    const GameServer server = read();
    return server.state == state && server.count == count;
  });
}

http::Response SidecarStandIn::answer(const http::Request& request) {
  if (request.path == "/gameserver") return describe();
  if (request.path == "/v1beta1/counters/rooms") return counter(request);
  if (request.method != "POST" || request.body.empty()) return sidecar_error(400, "EOF");
  if (request.path == "/health") {
    ++server_.health_pings;
  } else if (request.path == "/ready") {
    server_.state = "RequestReady";
  } else if (request.path == "/allocate") {
    server_.state = "Allocated";
  } else if (request.path == "/shutdown") {
    server_.state = "Shutdown";
  } else {
    return sidecar_error(404, "Not Found");
  }
  return {.body = "{}"};
}

// Until it is Ready, its address and ports are not the real ones.
http::Response SidecarStandIn::describe() {
  const std::string state = server_.state;
  if (state == "RequestReady") server_.state = "Ready";
  const bool is_certain = state == "Ready" || state == "Allocated";
  boost::json::array ports{boost::json::object{{"name", "http"}, {"port", 7999}}};
  for (const int port : server_.ports) {
    ports.push_back(
        {{"name", "game-" + std::to_string(ports.size() - 1)}, {"port", is_certain ? port : 1}});
  }
  const boost::json::array addresses{
      boost::json::object{{"type", "InternalIP"}, {"address", "127.0.0.2"}},
      boost::json::object{{"type", "ExternalIP"}, {"address", "127.0.0.3"}}};
  const boost::json::object status{
      {"state", state}, {"address", "node.example"}, {"addresses", addresses}, {"ports", ports}};
  const boost::json::object labels{{"volley/takes-rooms", server_.takes_rooms ? "true" : "false"}};
  return http::json_response(
      {{"object_meta", boost::json::object{{"labels", labels}}}, {"status", status}});
}

http::Response SidecarStandIn::counter(const http::Request& request) {
  if (!server_.has_counter) return sidecar_error(500, "rooms Counter not found");
  if (request.method == "PATCH") {
    // Any other field, such as count_diff, is taken and ignored.
    const boost::json::object fields = boost::json::parse(request.body).as_object();
    const auto number = [&](std::string_view key, std::int64_t otherwise) -> std::int64_t {
      return fields.contains(key) ? std::stoll(fields.at(key).as_string().c_str()) : otherwise;
    };
    const std::int64_t capacity = number("capacity", server_.capacity);
    const std::int64_t count = number("count", server_.count) + number("countDiff", 0);
    if (count < 0 || count > capacity) return sidecar_error(500, "out of range");
    server_.capacity = capacity;
    server_.count = count;
  }
  return http::json_response({{"name", "rooms"},
                              {"count", std::to_string(server_.count)},
                              {"capacity", std::to_string(server_.capacity)}});
}

}  // namespace volley::test
