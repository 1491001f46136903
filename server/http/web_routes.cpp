#include "server/http/web_routes.hpp"

#include <fstream>
#include <sstream>

namespace volley::http {
namespace {

constexpr std::string_view page_without_build = R"(<!doctype html>
<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Volley</title>
<h1>This server was built without its page</h1>
<p>In Volley's folder, run <code>./dev web</code> and start the server again, or run
<code>./dev play --browser</code>.</p>
)";

// Empty if it cannot be read.
std::string content_of(const std::filesystem::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(content).str();
}

Response preflight_answer() {
  return {.status = Status::no_content,
          .headers = {{"Access-Control-Allow-Methods", "POST"},
                      {"Access-Control-Allow-Headers", "Content-Type"},
                      {"Access-Control-Max-Age", "600"}}};
}

}  // namespace

WebRoutes::WebRoutes(Control& control, WebGateway& gateway, WebConfig config)
    : control_(control),
      gateway_(gateway),
      config_(std::move(config)),
      page_(content_of(config_.page_folder / "index.html")),
      gzipped_page_(content_of(config_.page_folder / "index.html.gz")) {}

void WebRoutes::serve(const Request& request, const Respond& respond) {
  if (request.path == "/") {
    respond(request.method == "GET" ? page(request) : wrong_method("GET"));
    return;
  }
  if (!allows_origin(request)) {
    gateway_.count(host::WebRefusal::origin);
    respond(error(Status::forbidden, "origin_not_allowed",
                  "this page's origin is not among the server's --allow-origin"));
    return;
  }
  const Respond share = [respond, origin = request.header("origin")](Response response) {
    if (!origin.empty()) response.headers.emplace_back("Access-Control-Allow-Origin", origin);
    respond(with_header(std::move(response), "Vary", "Origin"));
  };
  try {
    dispatch(request, share);
  } catch (const BadRequest& mistake) {
    share(mistake.response());
  }
}

void WebRoutes::dispatch(const Request& request, const Respond& respond) {
  if (request.path == "/ws") {
    const auto upgrade = [this, headers = request.headers](int descriptor) {
      gateway_.accept(descriptor, headers);
    };
    respond(request.method == "GET" ? Response{.take_over = upgrade} : wrong_method("GET"));
  } else if (request.path != "/v1/join") {
    respond(error(Status::not_found, "not_found", "no such route"));
  } else if (!config_.is_join_open) {
    respond(error(Status::not_found, "not_found",
                  "joining is not open here; players get their tokens from the game's backend"));
  } else if (request.method == "POST") {
    join(request, respond);
  } else {
    respond(request.method == "OPTIONS" ? preflight_answer() : wrong_method("POST, OPTIONS"));
  }
}

// Only browsers send an origin, and only they can be held to one.
bool WebRoutes::allows_origin(const Request& request) const {
  const std::string origin = request.header("origin");
  return origin.empty() || config_.allowed_origins.empty() ||
         origin.ends_with("://" + request.header("host")) ||
         std::ranges::count(config_.allowed_origins, origin) > 0;
}

Response WebRoutes::page(const Request& request) const {
  Response response{.content_type = "text/html; charset=utf-8",
                    .headers = {{"Vary", "Accept-Encoding"}}};
  if (!gzipped_page_.empty() &&
      request.header("accept-encoding").find("gzip") != std::string::npos) {
    response.body = gzipped_page_;
    return with_header(std::move(response), "Content-Encoding", "gzip");
  }
  response.body = has_page() ? page_ : page_without_build;
  return response;
}

void WebRoutes::join(const Request& request, const Respond& respond) {
  const std::string host = request.header("host");
  if (!std::ranges::all_of(host, [](char letter) { return letter > ' ' && letter <= '~'; }))
    throw BadRequest("the Host is no host name");
  const bool is_secure = request.header("x-forwarded-proto").starts_with("https");
  const std::string as_asked = (is_secure ? "wss://" : "ws://") + host + "/ws";
  control_.join(request.body, config_.websocket_url.empty() ? as_asked : config_.websocket_url,
                error(Status::forbidden, "no_api_key",
                      "a profile needs the API key, which only the HTTP port takes"),
                respond);
}

}  // namespace volley::http
