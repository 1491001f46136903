#include "tests/operations/backend.hpp"

#include <boost/json/parse.hpp>

namespace volley::test {
namespace {

link::ConnectToken read_base64_token(std::string_view text) {
  return link::read_token(link::from_base64(text.substr(0, text.find('\n'))).value()).value();
}

Words with_key_file(Words arguments, const std::string& file) {
  arguments.insert(arguments.end(), {"--api-key-file", file});
  return arguments;
}

}  // namespace

std::string Reply::text(std::string_view key) const {
  const auto* field = body.is_object() ? body.get_object().if_contains(key) : nullptr;
  return field != nullptr ? std::string(field->as_string()) : "";
}

UdpPlayer::UdpPlayer(std::string_view token) : tokens_(read_base64_token(token)) {}

bool UdpPlayer::play_until(const std::function<bool()>& condition) {
  return eventually([&] {
    poll();
    return condition();
  });
}

bool UdpPlayer::connects() {
  using State = client::Session::State;
  return play_until([this] { return session_.state() != State::connecting; }) && is_playing();
}

bool UdpPlayer::sees_room_go_on(const std::function<void()>& meanwhile) {
  const auto tick = [this] { return client().replica()->tick(); };
  // What has arrived already does not count.
  poll();
  const std::optional<Tick> last = tick();
  return play_until([&] {
           meanwhile();
           return tick() != last;
         }) &&
         is_playing();
}

std::optional<client::Ending> UdpPlayer::ending() {
  if (!play_until([this] { return session_.failure().has_value(); })) return std::nullopt;
  return session_.failure().value().ending;
}

Backend::Backend(Words arguments, Words environment, const std::string& limits)
    : server(with_key_file(std::move(arguments), key_file), std::move(environment), limits) {}

Reply Backend::call(const std::string& line, const std::string& body,
                    const std::string& key) const {
  const std::string answer =
      RawSocket(RawSocket::Kind::tcp, server.http)
          .exchange(line + " HTTP/1.1\r\nAuthorization: Bearer " + key +
                    "\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
  boost::system::error_code not_json;
  return {.status = std::stoi(answer.substr(answer.find(' '))),
          .body = boost::json::parse(answer.substr(answer.find("\r\n\r\n")), not_json)};
}

std::string Backend::token_for(const std::string& body) const {
  const Reply reply = call("POST /v1/join", body);
  if (reply.status != 200) throw std::runtime_error("no token: " + reply.text("message"));
  return reply.text("token");
}

Process Backend::bots(Words arguments) const {
  return server.client(with_key_file(std::move(arguments), key_file));
}

bool Backend::logs(const std::string& words) const {
  return eventually([&] { return server.process.err().find(words) != std::string::npos; });
}

link::Address address_in(std::string_view token) {
  return read_base64_token(token).terms.servers.at(0);
}

}  // namespace volley::test
