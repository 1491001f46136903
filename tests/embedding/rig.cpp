#include "tests/embedding/rig.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace volley::test {
namespace {

sockaddr_in loopback_port(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

// Each of the client's sockets gets an address of its own, which is none of the match's.
link::Address relayed(std::uint16_t port) {
  return {.ip = {127, 1, static_cast<std::uint8_t>(port >> 8), static_cast<std::uint8_t>(port)},
          .port = 1};
}

}  // namespace

volley_status status_of(const Handle& client) {
  volley_status status{};
  if (volley_get_status(client.get(), &status, sizeof status) != VOLLEY_OK)
    throw std::runtime_error(volley_error(client.get()));
  return status;
}

Responder::Responder() : descriptor_(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in own = loopback_port(0);
  socklen_t size = sizeof own;
  if (descriptor_ < 0 || bind(descriptor_, reinterpret_cast<sockaddr*>(&own), size) != 0 ||
      getsockname(descriptor_, reinterpret_cast<sockaddr*>(&own), &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot bind");
  }
  address = address_with_port(ntohs(own.sin_port));
}

Responder::~Responder() { close(descriptor_); }

std::optional<std::vector<std::uint8_t>> Responder::receive() {
  link::DatagramBuffer buffer;
  sockaddr_in from{};
  socklen_t from_size = sizeof from;
  const ssize_t size = recvfrom(descriptor_, buffer.data(), buffer.size(), MSG_DONTWAIT,
                                reinterpret_cast<sockaddr*>(&from), &from_size);
  if (size < 0) return std::nullopt;
  peer_port = ntohs(from.sin_port);
  return std::vector(buffer.begin(), buffer.begin() + size);
}

void Responder::answer(link::Bytes datagram) const {
  const sockaddr_in to = loopback_port(peer_port);
  sendto(descriptor_, datagram.data(), datagram.size(), 0, reinterpret_cast<const sockaddr*>(&to),
         sizeof to);
}

Rig::Rig(content::Game game) : match(std::move(game)) {
  match.on_stray = [this](const Datagram& datagram) {
    if (!is_cut_off && datagram.to == relayed(relay_.peer_port)) pass_on(datagram.bytes);
  };
}

void Rig::pass_on(link::Bytes datagram) {
  const link::SealedPacket packet = link::parse_packet(datagram).value();
  if (!tamper || packet.type != link::PacketType::payload) {
    relay_.answer(datagram);
    return;
  }
  link::PayloadBuffer opened;
  const link::Bytes plain = link::open_packet(packet, server_key_, opened).value();
  std::vector payload(plain.begin(), plain.end());
  tamper(payload);
  link::DatagramBuffer sealed;
  relay_.answer(link::seal_packet(packet.type, packet.sequence, payload, server_key_, sealed));
}

link::TokenBytes Rig::token() {
  link::ConnectToken token = match.token_for({.room = "room", .name = "Ada", .player = "ada"});
  token.terms.servers = {relay_.address};
  server_key_ = token.terms.server_to_client;
  return link::write_token(token);
}

void Rig::connect() {
  const link::TokenBytes bytes = token();
  if (volley_connect(client.get(), bytes.data(), bytes.size()) != VOLLEY_OK ||
      !run_until([this] { return status().state == VOLLEY_PLAYING; })) {
    throw std::runtime_error("cannot connect");
  }
}

void Rig::set_input(const volley_input& input) const {
  if (volley_set_input(client.get(), &input, sizeof input) != VOLLEY_OK)
    throw std::runtime_error(volley_error(client.get()));
}

void Rig::run_server() {
  while (auto datagram = relay_.receive()) {
    if (!is_cut_off)
      match.network.send({relayed(relay_.peer_port), match.socket.address(), std::move(*datagram)});
  }
  match.run();
}

double Rig::now() const {
  return std::chrono::duration<double>(match.network.now().steady.time_since_epoch()).count();
}

void Rig::run(int ticks) {
  for (; ticks > 0; --ticks) {
    run_server();
    if (volley_update(client.get(), now()) != VOLLEY_OK)
      throw std::runtime_error(volley_error(client.get()));
    for (const volley_event& event : list_of<volley_event>(client, volley_get_events))
      events.push_back({event, event.name, event.json});
  }
}

bool Rig::run_until(const std::function<bool()>& condition) {
  for (const double end = now() + 10; !condition(); run()) {
    if (now() >= end) return false;
  }
  return true;
}

std::vector<Rig::Event> Rig::events_of(volley_event_type type) const {
  std::vector<Event> found;
  std::ranges::copy_if(events, std::back_inserter(found),
                       [type](const Event& event) { return event.type == type; });
  return found;
}

}  // namespace volley::test
