#include "server/http/routes.hpp"

#include <strings.h>

#include "protocol/platform/address_text.hpp"
#include "server/http/assets.hpp"
#include "server/http/metrics.hpp"
#include "server/http/picture.hpp"
#include "server/http/stats.hpp"

namespace volley::http {
namespace {

bool has_bearer_key(const Request& request, const std::string& key) {
  const std::string scheme = "Bearer ";
  const std::string given = request.header("authorization");
  return strncasecmp(given.c_str(), scheme.c_str(), scheme.size()) == 0 &&
         link::same_secret(std::string_view(given).substr(scheme.size()), key);
}

// Takes one segment, with its leading slash, off the front.
std::string_view take_segment(std::string_view& path) {
  const std::string_view segment = path.substr(0, path.find('/', 1));
  path.remove_prefix(segment.size());
  return segment;
}

std::string checked_name(std::string name) {
  if (!link::is_label(name)) {
    throw BadRequest("a name is text of at most 64 bytes, with no control characters");
  }
  return name;
}

// Returns the path's values for the pattern's {parameters}, or nullopt if the path does not match.
std::optional<std::vector<std::string>> match_pattern(std::string_view pattern,
                                                      std::string_view path) {
  std::vector<std::string> names;
  while (!pattern.empty() || !path.empty()) {
    const std::string_view wanted = take_segment(pattern);
    const std::string_view segment = take_segment(path);
    if (wanted.starts_with("/{") && segment.size() > 1) {
      names.push_back(checked_name(decoded(segment.substr(1))));
    } else if (wanted != segment) {
      return std::nullopt;
    }
  }
  return names;
}

}  // namespace

std::size_t body_limit(const RoutesConfig& config, std::string_view path) {
  // Indentation and escapes make a profile longer than it counts.
  const bool takes_profile = config.api_key && (path == "/v1/join" || path == "/v1/profiles");
  return takes_profile ? std::size_t{4} * max_profile_bytes : usual_max_body_bytes;
}

Routes::Routes(const host::WorkerPool& worker_pool, const host::Catalog& catalog,
               RoutesConfig config)
    : worker_pool_(worker_pool),
      catalog_(catalog),
      config_(std::move(config)),
      dispatcher_(worker_pool),
      control_(worker_pool, catalog, dispatcher_, config_.drain) {}

// openapi.yaml describes each of these, and a test checks that the two agree.
std::span<const Routes::Route> Routes::table() {
  using To = Routes&;
  using In = const Call&;
  static constexpr auto routes = std::to_array<Route>({
      {"POST", "/v1/join", Access::players,
       [](To to, In in) {
         to.control_.join(in.request.body, to.config_.websocket_url,
                          to.key_denial(in.request, "a profile"), in.respond);
       }},
      {"POST", "/v1/profiles", Access::backend,
       [](To to, In in) { to.control_.set_profile(in.request.body, in.respond); }},
      {"GET", "/v1/rooms", Access::backend,
       [](To to, In in) { in.respond(room_list(to.server_report())); }},
      {"POST", "/v1/rooms", Access::backend,
       [](To to, In in) { to.control_.create_room(in.request.body, in.respond); }},
      {"DELETE", "/v1/rooms/{room}", Access::backend,
       [](To to, In in) { to.control_.close_room(in.names[0], in.respond); }},
      {"DELETE", "/v1/rooms/{room}/sessions/{session}", Access::backend,
       [](To to, In in) { to.control_.kick(in.names[0], in.names[1], in.respond); }},
      {"POST", "/v1/drain", Access::backend,
       [](To to, In in) { in.respond(to.control_.drain(in.request.body)); }},
      {"GET", "/v1/stats", Access::anyone,
       [](To to, In in) {
         const auto focus = in.request.parameter("focus");
         in.respond(stats(to.catalog_, to.server_report(), to.history_, focus));
       }},
      {"GET", "/v1/picture", Access::anyone, [](To to, In in) { to.serve_picture(in); }},
      {"GET", "/metrics", Access::anyone,
       [](To to, In in) {
         in.respond(metrics(to.server_report(), to.config_.has_session_metrics));
       }},
      {"GET", "/healthz", Access::anyone, [](To to, In in) { in.respond(to.health()); }},
      {"GET", "/readyz", Access::anyone,
       [](To to, In in) {
         const auto refusal = to.worker_pool_.refusal();
         in.respond(refusal ? response_to(*refusal) : to.health());
       }},
  });
  return routes;
}

void Routes::serve(const Request& request, const Respond& respond) {
  try {
    if (auto asset = asset_at(request.path)) {
      respond(request.method == "GET" ? std::move(*asset) : wrong_method("GET"));
    } else {
      dispatch(request, respond);
    }
  } catch (const BadRequest& mistake) {
    respond(mistake.response());
  }
}

void Routes::dispatch(const Request& request, const Respond& respond) {
  std::string allowed;
  for (const Route& route : table()) {
    auto names = match_pattern(route.pattern, request.path);
    if (!names) continue;
    if (route.method != request.method) {
      allowed.append(allowed.empty() ? "" : ", ").append(route.method);
      continue;
    }
    if (auto refusal = denial(request, route.access)) {
      respond(std::move(*refusal));
    } else {
      route.serve(*this, {request, std::move(*names), respond});
    }
    return;
  }
  std::string message = "no such route; the routes are GET /, GET /openapi.yaml";
  for (const Route& route : table()) {
    message.append(", ").append(route.method).append(" ").append(route.pattern);
  }
  respond(allowed.empty() ? error(Status::not_found, "not_found", message) : wrong_method(allowed));
}

std::optional<Response> Routes::denial(const Request& request, Access access) const {
  if (access == Access::anyone || (access == Access::players && config_.is_join_open)) {
    return std::nullopt;
  }
  return key_denial(request, access == Access::players ? "joining" : "this route");
}

std::optional<Response> Routes::key_denial(const Request& request, const std::string& what) const {
  if (!config_.api_key) {
    return error(Status::forbidden, "no_api_key",
                 what + " is off, because the server was started without --api-key-file");
  }
  if (has_bearer_key(request, *config_.api_key)) return std::nullopt;
  return with_header(error(Status::unauthorized, "unauthorized",
                           what + " needs the server's API key, as Authorization: Bearer KEY"),
                     "WWW-Authenticate", "Bearer");
}

ServerReport Routes::server_report() const {
  ServerReport report(worker_pool_.read(), history_);
  for (host::WorkerIndex worker = 0; worker < worker_pool_.size(); ++worker) {
    report.workers[worker].address = platform::to_string(worker_pool_.address(worker));
  }
  report.refusal = worker_pool_.refusal();
  if (!report.refusal && !worker_pool_.is_ticking(link::Time::clock::now())) {
    report.refusal = host::JoinRefusal::busy;
  }
  report.max_rooms = worker_pool_.shared_limits().rooms.limit();
  report.max_sessions = worker_pool_.shared_limits().sessions.limit();
  report.recordings_lost = config_.recordings_lost();
  report.results = config_.results();
  report.log_lines_left_out = config_.log_lines_left_out();
  report.refused_joins = control_.refusals();
  report.web = config_.web_gateway();
  report.web += report.sum(&host::Report::web);
  return report;
}

Response Routes::health() const {
  return worker_pool_.is_ticking(link::Time::clock::now())
             ? Response{.content_type = "text/plain; charset=utf-8", .body = "ok\n"}
             : error(Status::unavailable, "stalled", "a worker has run no tick for over a second");
}

void Routes::serve_picture(const Call& call) {
  const std::optional<std::string> room = call.request.parameter("room");
  if (!room) throw BadRequest("name the room, as in /v1/picture?room=match-1");
  dispatcher_.picture(checked_name(*room), [respond = call.respond, name = *room](const auto& got) {
    const auto* taken = std::get_if<host::RoomPicture>(&got);
    respond(taken != nullptr ? picture(*taken)
                             : response_to(std::get<host::Dispatcher::Outcome>(got), name));
  });
}

}  // namespace volley::http
