#include "tests/integration/running_server.hpp"

#include <csignal>

#include <boost/json/parse.hpp>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/platform/address_text.hpp"

namespace volley::test {
namespace {

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

link::Address address_after(const std::string& log, const std::string& scheme) {
  const std::size_t start = log.find(scheme) + scheme.size();
  const std::string text = log.substr(start, log.find_first_of(" /\"\n", start) - start);
  link::Address address = platform::parse_address(text).value();
  if (platform::is_wildcard(address)) address = {.ip = {127, 0, 0, 1}, .port = address.port};
  return address;
}

std::string server_program() {
  const char* other = std::getenv("VOLLEY_TEST_SERVER");
  return other != nullptr ? other : VOLLEY_SERVER;
}

RunningServer::RunningServer(Words arguments, Words environment, const std::string& limits)
    : process(limits.empty() ? server_program() : "sh",
              limits.empty()
                  ? std::move(arguments)
                  : joined({"-c", "ulimit " + limits + R"(; exec "$0" "$@")", server_program()},
                           arguments),
              joined(std::move(environment),
                     // A busy machine must not refuse joins, nor a test's end wait for its bots.
                     {"VOLLEY_PORT=0", "VOLLEY_HTTP_PORT=0", "VOLLEY_MAX_TICK_LOAD=0",
                      "VOLLEY_DRAIN_TIMEOUT=0"})) {
  const auto started = [this] { return process.err().find("tokens name") != std::string::npos; };
  if (!eventually([&] { return started() || !process.running(); }) || !started()) {
    throw std::runtime_error("the server did not start: " + process.err());
  }
  udp = address_after(process.err(), "udp://");
  http = address_after(process.err(), "http://");
}

RunningServer::~RunningServer() {
  process.signal(SIGTERM);
  EXPECT_EQ(process.exit_code(), expected_exit_code) << process.err();
}

client::Url RunningServer::url() const {
  return client::Url::parse(platform::to_string(http)).value();
}

client::HttpResult RunningServer::request(const client::HttpRequest& request) const {
  return client::HttpClient(url()).fetch(request);
}

boost::json::value RunningServer::stats() const {
  return boost::json::parse(get("/v1/stats").body);
}

double RunningServer::metric(const std::string& series) const {
  const std::string scrape = get("/metrics").body;
  const std::size_t line = scrape.find("\n" + series + " ");
  return line == std::string::npos ? -1 : std::stod(scrape.substr(line + series.size() + 2, 30));
}

bool RunningServer::reaches(const std::string& series, double value) const {
  return eventually([&] { return metric(series) == value; });
}

Process RunningServer::client(Words arguments) const {
  return {VOLLEY_CLIENT,
          joined(std::move(arguments), {"--server", "http://" + platform::to_string(http)})};
}

RawSocket::RawSocket(Kind kind, const link::Address& peer)
    : descriptor_(
          socket(AF_INET, (kind == Kind::udp ? SOCK_DGRAM : SOCK_STREAM) | SOCK_CLOEXEC, 0)) {
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(peer.port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (descriptor_ < 0 ||
      connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot connect");
  }
}

RawSocket::~RawSocket() { close(descriptor_); }

void RawSocket::send(link::Bytes bytes) const {
  ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void RawSocket::send(std::string_view text) const {
  send(link::Bytes(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

std::string RawSocket::exchange(std::string_view text) const {
  send(text);
  shutdown(descriptor_, SHUT_WR);
  return await_answer("");
}

std::string RawSocket::await_answer(std::string_view text) const {
  send(text);
  std::string answer;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(descriptor_, buffer.data(), buffer.size())) > 0;) {
    answer.append(buffer.data(), size);
  }
  return answer;
}

bool RawSocket::has_input() const {
  char byte = 0;
  return recv(descriptor_, &byte, 1, MSG_DONTWAIT | MSG_PEEK) > 0;
}

}  // namespace volley::test
