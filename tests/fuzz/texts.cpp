// The small parsers, which share a target. An input's first byte chooses one.
#include <boost/json/parse.hpp>

#include "client_stub/net/join.hpp"
#include "protocol/platform/address_text.hpp"
#include "protocol/platform/process.hpp"
#include "protocol/platform/secret_file.hpp"
#include "server/agones/addresses.hpp"
#include "server/http/fields.hpp"
#include "server/http/routes.hpp"
#include "server/results/destination.hpp"
#include "server/results/outbox.hpp"
#include "server/script/json.hpp"
#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/target.hpp"

namespace volley::fuzz {
namespace {

bool reads_ticket(std::string_view text) {
  const auto ticket = link::read_ticket(fitted<sizeof(link::UserData)>(bytes_of(text)));
  require(!ticket || link::read_ticket(link::write_ticket(*ticket)) == ticket,
          "a ticket is the same when written again");
  return ticket.has_value();
}

// A client then tries each of its servers, and gives up.
bool reads_token(std::string_view text) {
  const auto token = link::read_token(fitted<link::token_size>(bytes_of(text)));
  if (!token) return false;
  const link::TokenBytes written = link::write_token(*token);
  require(link::write_token(link::read_token(written).value()) == written,
          "a token is the same when written again");
  test::SimulatedNetwork network;
  test::SimulatedNetwork::Socket socket(network, 1);
  link::Client client(*token, socket, network.now().steady);
  for (int round = 0; round < 4; ++round) {
    client.update(network.now().steady);
    network.advance(std::chrono::seconds(6));
  }
  return true;
}

bool reads_address(std::string_view text) {
  const auto address = platform::parse_address(text);
  require(!address || platform::parse_address(platform::to_string(*address)) == address,
          "an address is the same when written again");
  return address.has_value();
}

bool reads_url(std::string_view text) {
  const auto url = client::Url::parse(text);
  if (!url) return false;
  const auto again = client::Url::parse(url->authority() + url->prefix);
  require(again && again->host == url->host && again->port == url->port,
          "a URL is the same when written again");
  return true;
}

template <auto Read>
bool reads_key_file(std::string_view text) try {
  static const test::TemporaryFolder folder;
  return !Read(folder.write("key", text)).empty();
} catch (const platform::UsageError&) {
  return false;
}

bool reads_request_body(std::string_view text) try {
  const http::Fields fields(text, {"name", "seed", "settings"});
  require(link::is_label(fields.label("name")), "a name is a label");
  require(fields.whole("seed", 1, 9).value_or(1) <= 9, "a number is within its bounds");
  require(fields.object("settings").starts_with('{'), "settings are an object");
  return true;
} catch (const http::BadRequest&) {
  return false;
}

bool reads_profile(std::string_view text) try {
  const http::Fields fields(text, {"room", "profile", "spectator"});
  const std::string profile = fields.profile("profile");
  require(profile.empty() || script::is_json(profile), "the rules can read a profile");
  require(link::is_addressable(fields.room_name("room")), "a new room can be addressed");
  return fields.flag("spectator") || !profile.empty();
} catch (const http::BadRequest&) {
  return false;
}

bool reads_target(std::string_view text) {
  http::Request request;
  http::read_target(text, request);
  require(request.header("host").empty() || request.path.starts_with('/'), "a URL has a path");
  return request.path.starts_with('/');
}

bool reads_report_url(std::string_view text) { return !results::fault_of_url(std::string(text)); }

bool reads_outbox_name(std::string_view text) {
  if (!results::Outbox::order_in(text)) return false;
  const std::string_view id = results::Outbox::id_in(text);
  require(!id.empty() && id.find_first_of("\r\n/.") == std::string_view::npos,
          "an id fits a header and a path");
  return !results::Outbox::lane_in(text).empty();
}

bool reads_query(std::string_view text) try {
  return http::Request{.query = std::string(text)}.parameter("room").has_value();
} catch (const http::BadRequest&) {
  return false;
}

// A path, a space and an Authorization header. Nobody has the key, so no worker is needed.
bool finds_route(std::string_view text) {
  static const auto game = std::make_shared<const content::Game>(game_called("skirmish"));
  static const host::WakeEvent wake_event;
  static const host::WorkerPool worker_pool(
      game, {.lobby = {.shared_limits = std::make_shared<host::SharedLimits>(1, 1)}}, {},
      wake_event);
  static const host::Catalog catalog(game);
  static http::Routes routes(worker_pool, catalog, {.api_key = link::to_hex(link::random_key())});
  const std::string_view path = text.substr(0, text.find(' '));
  http::Status status = http::Status::ok;
  routes.serve({.method = "DELETE",
                .path = std::string(path),
                .headers = {{"authorization",
                             std::string(text.substr(std::min(path.size() + 1, text.size())))}}},
               [&status](const http::Response& response) { status = response.status; });
  require(status >= http::Status::bad_request, "nothing is deleted without the key");
  return status == http::Status::unauthorized;
}

bool reads_join_answer(std::string_view text) {
  link::Ticket ticket;
  std::ignore = client::read_join_result({409, std::string(text)}, ticket);
  return std::holds_alternative<link::ConnectToken>(
      client::read_join_result({client::HttpResult::status_ok, std::string(text)}, ticket));
}

bool reads_game_server(std::string_view text) try {
  boost::json::error_code not_json;
  return !agones::public_addresses(boost::json::parse(text, not_json), 1).empty();
} catch (const std::runtime_error&) {
  return false;
}

struct SmallParser {
  bool (*read)(std::string_view);
  Inputs examples;
};

std::vector<SmallParser> small_parsers() {
  const link::UserData ticket = link::write_ticket({"room", "Zoë 💥", "player"});
  const link::TokenBytes token = link::write_token(
      link::seal_token(link::new_private_token(test::address_with_port(1), ticket), {}, 0, 30));
  const link::Key key{1, 2, 3};
  return {
      {reads_ticket, {text_of(ticket), text_of(link::write_ticket({"room", "", "p", true}))}},
      {reads_token, {text_of(token)}},
      {reads_address, {"192.0.2.1:7777", "[2001:db8::1]:7777"}},
      {reads_url, {"http://example.test:9777/prefix/", "[::1]"}},
      {reads_key_file<platform::read_api_key>, {"\xef\xbb\xbfopen-sesame\r\n"}},
      {reads_key_file<platform::read_token_key>,
       {text_of(key), link::to_hex(key) + "\n", link::to_base64(key)}},
      {reads_request_body, {R"({"name": "\u00e9", "seed": 5, "settings": {"a": [1.5, null]}})"}},
      {reads_query, {"a=b&room=caf%C3%A9+1"}},
      {finds_route, {"/v1/rooms/a%20b/sessions/7 Bearer key"}},
      {reads_join_answer,
       {R"({"error": "room_full", "message": "full", "room": "a", "player": "b", "token": ")" +
        link::to_base64(token) + "\"}"}},
      {reads_game_server,
       {R"({"status": {"address": "node", "ports": [{"name": "game", "port": "7777"}],
            "addresses": [{"type": "ExternalIP", "address": "192.0.2.1"}]}})"}},
      {reads_profile,
       {R"({"room": "a.", "spectator": false, "profile": {"bag": [{"gold": 1e3}]}})"}},
      {reads_target, {"http://example.test:1/v1/stats?focus=a", "/metrics"}},
      {reads_report_url, {"https://user:word@example.test:8443/reports?a=b"}},
      {reads_outbox_name, {"1767225600000000-0a1b2c3d-20260101-000000-room-01234567-000001.json"}},
  };
}

Inputs texts_seeds() {
  Inputs seeds;
  char choice = 0;
  for (const SmallParser& parser : small_parsers()) {
    for (const std::string& example : parser.examples) seeds.push_back(choice + example);
    ++choice;
  }
  return seeds;
}

bool run_texts(std::string_view input) {
  static const std::vector<SmallParser> parsers = small_parsers();
  return !input.empty() && parsers[bytes_of(input)[0] % parsers.size()].read(input.substr(1));
}

}  // namespace

Target texts_target() { return {"texts", texts_seeds, run_texts}; }

}  // namespace volley::fuzz
