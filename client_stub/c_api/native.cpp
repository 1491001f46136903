// The part of the C API that needs an operating system: UDP, and joining over HTTP.
#include <boost/json/parse.hpp>

#include "client_stub/c_api/handle.hpp"
#include "client_stub/c_api/platform.hpp"
#include "client_stub/net/join.hpp"
#include "client_stub/net/udp_network.hpp"
#include "protocol/platform/address_text.hpp"

namespace volley::client::c_api {
namespace {

class TokensOverHttp : public TokenSource {
 public:
  TokensOverHttp(Url server, link::Ticket ticket, std::string api_key)
      : http_(std::move(server)), join_url_(http_, std::move(ticket), std::move(api_key)) {}

  void request() override { join_url_.request(); }
  std::optional<Answer> poll() override { return join_url_.poll(); }

 private:
  HttpClient http_;
  JoinUrl join_url_;
};

std::string_view or_empty(const char* text) { return text != nullptr ? text : ""; }

Outcome join(volley_client& client, const volley_join_options& given) {
  constexpr std::string_view route = "/v1/join";
  link::Ticket ticket{std::string(or_empty(given.room)),
                      std::string(link::shortened_name(or_empty(given.name))),
                      std::string(or_empty(given.player)), given.is_spectator != 0};
  std::optional<Url> url = Url::parse(or_empty(given.url));
  std::string key(or_empty(given.api_key));
  const Outcome checked =
      check({{link::is_label(ticket.room),
              "the room must be at most 64 bytes of UTF-8, with no control characters"},
             {link::is_label(ticket.name),
              "the name must be at most 64 bytes of UTF-8, with no control characters"},
             {link::is_label(ticket.player),
              "the player must be at most 64 bytes of UTF-8, with no control characters"},
             {given.url != nullptr, "the URL is null"},
             {url.has_value(),
              "the URL must be plain http://HOST:PORT; over HTTPS, fetch a token yourself and call "
              "volley_connect"},
             {std::ranges::all_of(key, [](char letter) { return letter > ' ' && letter <= '~'; }),
              "the API key must be one word of ASCII"}});
  if (!url || checked.failed()) return checked;
  if (url->prefix.ends_with(route)) url->prefix.resize(url->prefix.size() - route.size());
  return start_session(
      client, std::make_unique<TokensOverHttp>(std::move(*url), std::move(ticket), std::move(key)));
}

}  // namespace

std::unique_ptr<Network> system_network() { return std::make_unique<UdpNetwork>(); }

bool is_json(std::string_view text) {
  boost::json::error_code mistake;
  std::ignore = boost::json::parse(text, mistake);
  return !mistake;
}

std::string explanation_of(const Failure& failure) {
  if (failure.ending != Ending::unreachable || !failure.server) return failure.message;
  return failure.message + " over UDP at " + platform::to_string(*failure.server);
}

}  // namespace volley::client::c_api

volley_result volley_join(volley_client* client, const volley_join_options* options, size_t size) {
  namespace c_api = volley::client::c_api;
  return c_api::guarded(client, [&] {
    volley_join_options given{};
    const c_api::Outcome read = c_api::read_struct(options, size, given);
    return read.failed() ? read : c_api::join(*client, given);
  });
}
