// A netcode 1.02 server without a socket: datagrams and time in, datagrams and payloads out.
#pragma once

#include <unordered_set>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "protocol/link/handshake.hpp"

namespace volley::link {

/// Identifies an open connection. The index is reused once the connection closes.
using ClientIndex = std::size_t;

/// netcode's client index and maximum clients, sent in keep-alives. They are the room's seat and
/// seat count rather than the server's, since some netcode clients accept at most 256.
struct Place {
  std::uint32_t seat = 0;
  std::uint32_t seats = 1;
};

class Server {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    /// If it throws, the connection is closed with no word to either end.
    virtual Place connected(ClientIndex client, const UserData& user_data, Minting minting) = 0;
    /// The payload is aligned. Return false to count it as dropped.
    virtual bool received(ClientIndex client, Bytes payload) = 0;
    /// Not called for `Server::disconnect`. During this call, a client that has timed out can still
    /// be sent to.
    virtual void disconnected(ClientIndex client, bool timed_out) = 0;
  };

  Server(const HandshakeConfig& config, std::size_t max_clients, Listener& listener,
         DatagramSink& sink, Now now);

  /// Sets the time for the calls that follow.
  void set_time(Now now);

  void receive(const Route& route, Bytes datagram);
  void send(ClientIndex client, Bytes payload);
  void disconnect(ClientIndex client);

  /// Sends the keep-alives that are due and drops the clients that have been silent too long.
  void maintain();

  [[nodiscard]] std::optional<ClientIndex> client_at(const Address& address) const {
    const auto known = by_address_.find(address);
    return known != by_address_.end() ? std::optional(known->second) : std::nullopt;
  }
  [[nodiscard]] Transport transport_of(ClientIndex client) const {
    return connections_[client].route.remote.transport;
  }
  [[nodiscard]] std::size_t connections() const { return by_address_.size(); }
  [[nodiscard]] ConnectToken mint(const UserData& user_data) { return handshake_.mint(user_data); }
  [[nodiscard]] MintMark mint_mark() const { return handshake_.mint_mark(); }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }

 private:
  struct Connection {
    bool open = false;
    bool confirmed = false;
    Route route;
    Key receive_key{};
    Key send_key{};
    SequenceWindow received;
    Sequence next_sequence = 0;
    Time last_heard;
    Time last_sent;
    std::int32_t timeout_seconds = 0;
    std::uint64_t client_id = 0;
    Place place;
  };

  [[nodiscard]] std::optional<Drop> dispatch(const Route& route, Bytes datagram);
  [[nodiscard]] std::optional<Drop> on_handshake(const Route& route,
                                                 std::variant<PendingClient, Drop> verdict,
                                                 PacketType stage);
  [[nodiscard]] std::optional<Drop> on_packet(ClientIndex client, const SealedPacket& packet);
  void open(const Route& route, const PendingClient& pending);
  void close(ClientIndex client);
  void send_keep_alive(Connection& connection);
  void send_packet(Connection& connection, PacketType type, Bytes body);
  void transmit(const Route& route, PacketType type, Sequence sequence, Bytes body, const Key& key);

  HandshakeServer handshake_;
  std::size_t max_clients_;
  Listener& listener_;
  DatagramSink& sink_;
  Time now_;
  Time next_maintenance_;
  // Challenges and denials use the session's key, so their sequences (the nonces) start far above
  // the session's.
  Sequence next_handshake_sequence_ = Sequence{1} << 63;
  std::vector<Connection> connections_;
  boost::unordered_flat_map<Address, ClientIndex, AddressHash> by_address_;
  std::unordered_set<std::uint64_t> client_ids_;
  Traffic traffic_;
};

}  // namespace volley::link
