#include "server/http/routes.hpp"

#include <strings.h>

#include "server/http/join.hpp"
#include "server/http/metrics.hpp"
#include "server/http/stats.hpp"

namespace volley::http {
namespace {

Response text(std::string body) {
  return {.content_type = "text/plain; charset=utf-8", .body = std::move(body)};
}

Response with_header(Response response, std::string name, std::string_view value) {
  response.headers.emplace_back(std::move(name), value);
  return response;
}

bool bears_key(const Request& request, const std::string& key) {
  const std::string scheme = "Bearer ";
  return strncasecmp(request.authorization.c_str(), scheme.c_str(), scheme.size()) == 0 &&
         link::same_secret(std::string_view(request.authorization).substr(scheme.size()), key);
}

}  // namespace

const std::array<Routes::Route, 6> Routes::table{{
    {"GET", "/", &Routes::serve_index},
    {"POST", "/v1/join", &Routes::serve_join},
    {"GET", "/v1/stats", &Routes::serve_stats},
    {"GET", "/metrics", &Routes::serve_metrics},
    {"GET", "/healthz", &Routes::serve_health},
    {"GET", "/readyz", &Routes::serve_readiness},
}};

void Routes::operator()(const Request& request, const Respond& respond) const {
  const auto* route = std::ranges::find(table, request.path, &Route::path);
  if (route == table.end()) {
    respond(error(Status::not_found, "not_found", "no such route; GET / lists them"));
  } else if (route->method != request.method) {
    respond(with_header(error(Status::method_not_allowed, "method_not_allowed",
                              "use " + std::string(route->method) + " for this route"),
                        "Allow", route->method));
  } else {
    (this->*route->serve)(request, respond);
  }
}

void Routes::serve_index(const Request& /*request*/, const Respond& respond) const {
  std::string page = "Volley, playing " + game_.name + "\n\n";
  for (const Route& route : table) {
    page.append(route.method).append(" ").append(route.path).append("\n");
  }
  respond(text(std::move(page)));
}

void Routes::serve_join(const Request& request, const Respond& respond) const {
  if (join_key_ && !bears_key(request, *join_key_)) {
    respond(with_header(error(Status::unauthorized, "unauthorized",
                              "joining needs the server's API key, as Authorization: Bearer KEY"),
                        "WWW-Authenticate", "Bearer"));
  } else {
    join(request.body, mailbox_, respond);
  }
}

void Routes::serve_metrics(const Request& /*request*/, const Respond& respond) const {
  respond(metrics(mailbox_.read()));
}

void Routes::serve_stats(const Request& /*request*/, const Respond& respond) const {
  respond(stats(game_, mailbox_.read()));
}

void Routes::serve_health(const Request& /*request*/, const Respond& respond) const {
  respond(mailbox_.is_ticking(std::chrono::steady_clock::now())
              ? text("ok\n")
              : error(Status::unavailable, "stalled", "no tick has run for over a second"));
}

void Routes::serve_readiness(const Request& request, const Respond& respond) const {
  if (mailbox_.takes_joins()) {
    serve_health(request, respond);
  } else {
    respond(error(Status::unavailable, "server_full", "the server is full"));
  }
}

}  // namespace volley::http
