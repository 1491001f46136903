// A netcode 1.02 client without a socket: datagrams and time in, datagrams and payloads out.
#pragma once

#include "protocol/link/packet.hpp"
#include "protocol/link/token.hpp"

namespace volley::link {

class Client {
 public:
  enum class State : std::uint8_t {
    requesting,
    responding,
    connected,
    // The rest are final.
    disconnected,
    denied,
    unanswered,
    token_expired,
    timed_out,
  };

  Client(ConnectToken token, DatagramSink& sink, Time now);

  /// Resends handshake packets, sends keep-alives, and detects timeouts.
  void update(Time now);

  /// Returns the datagram's payload, decrypted into `buffer`, or `nullopt` if it has none.
  std::optional<Bytes> receive(const Address& from, Bytes datagram, Time now,
                               PayloadBuffer& buffer);

  /// Does nothing unless connected.
  void send(Bytes payload, Time now);
  void disconnect(Time now);

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool ended() const { return state_ > State::connected; }
  [[nodiscard]] std::uint64_t protocol() const { return token_.sealed.protocol; }
  [[nodiscard]] Time last_heard() const { return last_heard_; }
  [[nodiscard]] const Address& server() const { return token_.terms.servers[server_index_]; }

 private:
  void enter(State state, Time now);
  void try_next_server(State failure, Time now);
  void repeat(Time now);
  void send_packet(PacketType type, Bytes body, Time now);

  ConnectToken token_;
  DatagramSink& sink_;
  State state_ = State::requesting;
  std::size_t server_index_ = 0;
  Time started_;
  Time last_heard_;
  std::optional<Time> last_sent_;
  ByteArray<challenge_size> challenge_{};
  SequenceWindow received_;
  Sequence next_sequence_ = 0;
};

}  // namespace volley::link
