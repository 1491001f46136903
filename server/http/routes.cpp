#include "server/http/routes.hpp"

#include <strings.h>

#include "protocol/shell/address_text.hpp"
#include "server/http/assets.hpp"
#include "server/http/metrics.hpp"
#include "server/http/picture.hpp"
#include "server/http/stats.hpp"

namespace volley::http {
namespace {

Response with_header(Response response, std::string name, std::string_view value) {
  response.headers.emplace_back(std::move(name), value);
  return response;
}

Response wrong_method(const std::string& allowed) {
  return with_header(
      error(Status::method_not_allowed, "method_not_allowed", "this route takes " + allowed),
      "Allow", allowed);
}

bool bears_key(const Request& request, const std::string& key) {
  const std::string scheme = "Bearer ";
  return strncasecmp(request.authorization.c_str(), scheme.c_str(), scheme.size()) == 0 &&
         link::same_secret(std::string_view(request.authorization).substr(scheme.size()), key);
}

// Takes one step, with its leading slash, off the front.
std::string_view take_step(std::string_view& path) {
  const std::string_view step = path.substr(0, path.find('/', 1));
  path.remove_prefix(step.size());
  return step;
}

std::string checked_name(std::string name) {
  if (!link::is_label(name)) {
    throw BadRequest("a name is text of at most 64 bytes, with no control characters");
  }
  return name;
}

// What stands in the places of the pattern's {names}. Nothing if the path does not fit it.
std::optional<std::vector<std::string>> fit(std::string_view pattern, std::string_view path) {
  std::vector<std::string> names;
  while (!pattern.empty() || !path.empty()) {
    const std::string_view wanted = take_step(pattern);
    const std::string_view step = take_step(path);
    if (wanted.starts_with("/{") && step.size() > 1) {
      names.push_back(checked_name(decoded(step.substr(1))));
    } else if (wanted != step) {
      return std::nullopt;
    }
  }
  return names;
}

}  // namespace

Routes::Routes(const host::Crew& crew, const host::Catalog& catalog, RoutesConfig config)
    : crew_(crew),
      catalog_(catalog),
      config_(std::move(config)),
      dispatcher_(crew),
      control_(crew, catalog, dispatcher_, config_.drain) {}

// openapi.yaml describes each of these, and a test holds the two against each other.
std::span<const Routes::Route> Routes::table() {
  using To = Routes&;
  using In = const Call&;
  static constexpr auto routes = std::to_array<Route>({
      {"POST", "/v1/join", Access::players,
       [](To to, In in) { to.control_.join(in.request.body, in.respond); }},
      {"GET", "/v1/rooms", Access::backend,
       [](To to, In in) { in.respond(room_list(to.survey())); }},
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
         in.respond(stats(*to.catalog_.usual(), to.survey(), to.history_, focus));
       }},
      {"GET", "/v1/picture", Access::anyone, [](To to, In in) { to.serve_picture(in); }},
      {"GET", "/metrics", Access::anyone,
       [](To to, In in) { in.respond(metrics(to.survey(), to.config_.has_session_metrics)); }},
      {"GET", "/healthz", Access::anyone, [](To to, In in) { in.respond(to.health()); }},
      {"GET", "/readyz", Access::anyone,
       [](To to, In in) {
         const auto refusal = to.crew_.refusal();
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
    respond(error(Status::bad_request, "bad_request", mistake.what()));
  }
}

void Routes::dispatch(const Request& request, const Respond& respond) {
  std::string allowed;
  for (const Route& route : table()) {
    auto names = fit(route.pattern, request.path);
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
  if (!config_.api_key) {
    return error(Status::forbidden, "no_api_key",
                 "this route is off, because the server was started without --api-key-file");
  }
  if (bears_key(request, *config_.api_key)) return std::nullopt;
  const std::string what = access == Access::players ? "joining" : "this route";
  return with_header(error(Status::unauthorized, "unauthorized",
                           what + " needs the server's API key, as Authorization: Bearer KEY"),
                     "WWW-Authenticate", "Bearer");
}

Survey Routes::survey() const {
  Survey survey(crew_.read(), history_);
  for (host::WorkerIndex worker = 0; worker < crew_.size(); ++worker) {
    survey.workers[worker].address = shell::to_string(crew_.address(worker));
  }
  survey.refusal = crew_.refusal();
  if (!survey.refusal && !crew_.is_ticking(link::Time::clock::now())) {
    survey.refusal = host::JoinRefusal::busy;
  }
  survey.max_rooms = crew_.census().rooms.limit();
  survey.max_sessions = crew_.census().sessions.limit();
  survey.recordings_lost = config_.recordings_lost();
  survey.log_lines_left_out = config_.log_lines_left_out();
  survey.refused_joins = control_.refusals();
  return survey;
}

Response Routes::health() const {
  return crew_.is_ticking(link::Time::clock::now())
             ? Response{.content_type = "text/plain; charset=utf-8", .body = "ok\n"}
             : error(Status::unavailable, "stalled", "a worker has run no tick for over a second");
}

void Routes::serve_picture(const Call& call) {
  const std::optional<std::string> room = call.request.parameter("room");
  if (!room) throw BadRequest("name the room, as in /v1/picture?room=match-1");
  dispatcher_.sketch(checked_name(*room), [respond = call.respond, name = *room](const auto& got) {
    const auto* sketch = std::get_if<host::Sketch>(&got);
    respond(sketch != nullptr ? picture(*sketch)
                              : response_to(std::get<host::Dispatcher::Outcome>(got), name));
  });
}

}  // namespace volley::http
