// The server's side of the handshake: which tokens are good, and who has answered a challenge.
#pragma once

#include <map>
#include <unordered_map>
#include <variant>

#include "protocol/link/packet.hpp"
#include "protocol/link/token.hpp"
#include "protocol/link/traffic.hpp"

namespace volley::link {

struct HandshakeConfig {
  /// For the tokens that a backend mints.
  Key key{};
  /// What tokens must name. Behind NAT or Docker it is not the address that the socket has.
  Address public_address;
  /// Tokens minted before this second may have been used on an earlier run with the same key.
  std::uint64_t first_mint_second = 0;
  std::size_t max_remembered_tokens = 65536;
};

/// A client with a good token, which is not connected yet.
struct PendingClient {
  PrivateToken token;
  Mac mac{};
  std::uint64_t expires = 0;
  bool is_minted_here = false;
};

class HandshakeServer {
 public:
  /// As many requests as a client makes in a token's life. More get no answer.
  static constexpr std::int64_t max_challenges_per_token =
      std::chrono::seconds(token_lifetime_seconds) / repeat_interval;

  HandshakeServer(const HandshakeConfig& config, std::uint64_t unix_seconds);

  /// Forgets expired tokens. Call it at least once a second. The time may jump either way.
  void set_time(std::uint64_t unix_seconds);

  /// Such a token is good for this gatekeeper alone, whatever the wall clock does.
  [[nodiscard]] ConnectToken mint(const UserData& user_data) const;

  /// Checks a connection request without remembering anything of it.
  [[nodiscard]] std::variant<PendingClient, Drop> examine(const Address& from, Bytes request) const;

  /// Ties the token to this address and gives the body of its challenge packet.
  [[nodiscard]] ByteArray<challenge_size> challenge(const Address& from, PendingClient pending);

  /// Checks that a response answers a challenge for the token that is pending at this address.
  [[nodiscard]] std::variant<PendingClient, Drop> verify(const Address& from,
                                                         const SealedPacket& response) const;

  /// After this the token admits nobody: a second session would repeat its keys' nonces.
  void spend(const Address& from, const PendingClient& pending);

 private:
  // Ordered by expiry first, so the tokens to forget are at the front.
  using TokenId = std::pair<std::uint64_t, Mac>;
  struct TokenUse {
    Address first_address;
    std::int64_t challenges = 0;
    bool spent = false;
  };
  using History = std::map<TokenId, TokenUse>;

  /// Gives the latest expiry that it has forgotten, or 0.
  std::uint64_t forget_expired(History& history, std::uint64_t now);
  [[nodiscard]] std::optional<Drop> check_backends_expiry(std::uint64_t expires) const;
  [[nodiscard]] std::variant<PendingClient, Drop> open(const SealedToken& sealed) const;
  /// Null if it has had none.
  [[nodiscard]] const TokenUse* use_of(const SealedToken& sealed) const;
  [[nodiscard]] History& history_of(const PendingClient& pending) {
    return pending.is_minted_here ? own_history_ : backends_history_;
  }

  HandshakeConfig config_;
  std::uint64_t unix_seconds_;
  // Counts each change of the wall clock as one second, so it never jumps.
  std::uint64_t own_seconds_;
  // A backend's tokens that expire by then stay expired if the wall clock goes back.
  std::uint64_t expired_for_good_;
  Key own_key_ = random_key();
  Key challenge_key_ = random_key();
  Sequence next_challenge_ = 0;
  History own_history_;
  History backends_history_;
  // Each has an entry in a history, which bounds this too.
  std::unordered_map<Address, PendingClient, AddressHash> pending_;
};

}  // namespace volley::link
