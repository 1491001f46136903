// Datagrams to a worker from someone who has its key, and so can seal any token, ticket or packet.
#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/target.hpp"

namespace volley::fuzz {
namespace {

enum class Move : std::uint8_t {
  datagram,  // As it is.
  request,   // A token's private part, which is sealed.
  repeat,    // The last request again.
  response,  // The last challenge, with these bytes mixed in.
  packet,    // A type, a sequence and a body, which are sealed.
  move,      // To the port in its first byte.
  wait,      // As many seconds as it has bytes.
  count,
};

constexpr std::size_t private_token_bytes = sizeof(link::SealedToken::data) - link::mac_size;

auto token_context(std::uint64_t expires) {
  link::ByteArray<link::version_info.size() + 16> context{};
  link::Writer out(context);
  out.bytes(link::version_info);
  out.number(link::protocol_id);
  out.number(expires);
  return context;
}

std::size_t size_for(link::PacketType type, std::size_t given) {
  switch (type) {
    case link::PacketType::challenge:
    case link::PacketType::response: return link::challenge_size;
    case link::PacketType::keep_alive: return link::keep_alive_size;
    case link::PacketType::payload:
      return std::clamp<std::size_t>(given, 1, link::max_payload_size);
    default: return 0;
  }
}

class PendingClient {
 public:
  PendingClient() {
    match_.on_stray = [this](const test::Datagram& datagram) { hear(datagram.bytes); };
  }

  void make(Move move, link::Bytes body) {
    link::Reader in(body);
    switch (move) {
      case Move::datagram: send(body); break;
      case Move::request: seal_token(body); [[fallthrough]];
      case Move::repeat: send(link::write_request(token_)); break;
      case Move::response: respond(body); break;
      case Move::packet: send_packet(in); break;
      case Move::move: port_ = in.number<std::uint8_t>(); break;
      default: match_.network.advance(std::chrono::seconds(body.size()));
    }
    match_.run();
    was_seated_ = was_seated_ || match_.worker.lobby().find("room") != nullptr;
  }

  [[nodiscard]] bool was_seated() const { return was_seated_; }

 private:
  void send(link::Bytes datagram) {
    // A copy of its exact size lets a read past its end show.
    match_.worker.receive(test::address_with_port(port_),
                          std::vector(datagram.begin(), datagram.end()));
  }

  void seal_token(link::Bytes plain) {
    token_.expires = match_.network.now().unix_seconds + link::token_lifetime_seconds;
    link::seal(token_.data, fitted<private_token_bytes>(plain), token_context(token_.expires),
               token_.nonce, match_.key);
    if (const auto opened = link::open_token(token_, match_.key)) terms_ = opened->terms;
  }

  void respond(link::Bytes noise) {
    auto answer = fitted<link::challenge_size>(noise);
    std::ranges::transform(answer, challenge_, answer.begin(), std::bit_xor<>());
    send_sealed(link::PacketType::response, 0, answer);
  }

  void send_packet(link::Reader in) {
    const auto type = static_cast<link::PacketType>(1 + in.number<std::uint8_t>() % 6);
    const auto sequence = in.number<link::Sequence>();
    const auto body = fitted<link::max_payload_size>(in.rest());
    send_sealed(type, sequence, link::Bytes(body).first(size_for(type, in.rest().size())));
  }

  void send_sealed(link::PacketType type, link::Sequence sequence, link::Bytes body) {
    link::DatagramBuffer buffer;
    send(link::seal_packet(type, sequence, body, terms_.client_to_server, buffer));
  }

  void hear(link::Bytes datagram) {
    const auto packet = link::parse_packet(datagram);
    require(packet.has_value(), "the server's datagrams are packets");
    link::PayloadBuffer buffer;
    const auto body = link::open_packet(packet.value(), terms_.server_to_client, buffer);
    if (body && packet.value().type == link::PacketType::challenge)
      challenge_ = fitted<link::challenge_size>(*body);
  }

  test::Match match_{game_called("skirmish")};
  int port_ = 1;
  link::SealedToken token_;
  link::Terms terms_;
  link::ByteArray<link::challenge_size> challenge_{};
  bool was_seated_ = false;
};

std::string request_for(const link::Ticket& ticket) {
  link::PrivateToken token = link::new_private_token(
      test::address_with_port(test::Match::server_port), link::write_ticket(ticket));
  token.terms.servers.push_back({.ip = {0x20, 0x01, 0x0d, 0xb8}, .port = 1, .is_v6 = true});
  const link::SealedToken sealed = link::seal_token(token, {}, 0, 0).sealed;
  link::ByteArray<private_token_bytes> plain{};
  require(link::unseal(plain, sealed.data, token_context(0), sealed.nonce, {}), "a token opens");
  const std::string text = text_of(plain);
  return piece(Move::request, text.substr(0, text.find_last_not_of('\0') + 1));
}

Inputs handshake_seeds() {
  const std::string join =
      request_for({.room = "room", .name = "Zoë 💥", .player = "one"}) + piece(Move::response);
  std::string packets;
  for (char type = 0; type < 6; ++type)
    packets += piece(Move::packet, std::string{type, type} + std::string(20, '\0'));
  const link::SealedToken forged{.expires = test::SimulatedNetwork().now().unix_seconds +
                                            link::token_lifetime_seconds};
  return {join + packets,
          join + piece(Move::move, "2") + piece(Move::repeat) +
              request_for({.room = "room", .player = "one"}) + piece(Move::response) +
              piece(Move::wait, "ten second"),
          join + piece(Move::datagram, text_of(link::write_request(forged))) +
              piece(Move::datagram, "\x15\x07" + std::string(20, 'x'))};
}

bool run_handshake(std::string_view input) {
  PendingClient pending;
  for (const auto& [move, body] : pieces_of<Move>(input)) pending.make(move, bytes_of(body));
  return pending.was_seated();
}

}  // namespace

Target handshake_target() { return {"handshake", handshake_seeds, run_handshake}; }

}  // namespace volley::fuzz
