// The server's side of the handshake: validates connect tokens and challenge responses.
#pragma once

#include <map>
#include <unordered_map>
#include <variant>

#include "protocol/link/packet.hpp"
#include "protocol/link/token.hpp"
#include "protocol/link/traffic.hpp"

namespace volley::link {

struct HandshakeConfig {
  /// The private key shared with a backend that mints (issues) tokens.
  Key key{};
  /// The server address that tokens must list. Behind NAT or Docker it differs from the socket's.
  Address public_address;
  /// Tokens minted before this Unix time are refused: an earlier run with the same key may have
  /// accepted them already.
  std::uint64_t first_mint_second = 0;
  std::size_t max_remembered_tokens = 65536;
  /// For the tokens that `mint` issues. It must be new in each run, and is random if nullopt.
  std::optional<Key> own_key;
};

/// Puts a token in order with others of its issuer.
struct Minting {
  bool is_here = false;
  /// The client id of a token from this server, which counts up. For a backend's, its Unix time.
  std::uint64_t order = 0;
};

/// A moment, as both kinds of token can be compared with it.
struct MintMark {
  std::uint64_t last_own_id = 0;
  std::uint64_t unix_seconds = 0;

  /// A backend's token of the same second counts as earlier.
  [[nodiscard]] bool is_after(Minting token) const {
    return token.order <= (token.is_here ? last_own_id : unix_seconds);
  }
};

/// A client that has presented a valid token but is not connected yet.
struct PendingClient {
  PrivateToken token;
  Mac mac{};
  std::uint64_t expires = 0;
  bool is_minted_here = false;

  [[nodiscard]] Minting minting() const {
    return {is_minted_here, is_minted_here ? token.client_id : expires - token_lifetime_seconds};
  }
};

class HandshakeServer {
 public:
  /// The number of requests that a client sends in a token's lifetime. Further ones are dropped.
  static constexpr std::int64_t max_challenges_per_token =
      std::chrono::seconds(token_lifetime_seconds) / repeat_interval;

  HandshakeServer(const HandshakeConfig& config, std::uint64_t unix_seconds);

  /// Forgets expired tokens. Call it at least once a second. The time may jump either way.
  void set_time(std::uint64_t unix_seconds);

  /// Issues a token for this address, with `own_key`. Jumps of the wall clock do not affect its
  /// expiry.
  [[nodiscard]] ConnectToken mint(const UserData& user_data);
  [[nodiscard]] MintMark mint_mark() const { return {last_own_id_, unix_seconds_}; }

  /// Validates a connection request, without storing any state.
  [[nodiscard]] std::variant<PendingClient, Drop> check_request(const Address& from,
                                                                Bytes request) const;

  /// Binds the token to this address, and returns the body of the challenge packet.
  [[nodiscard]] ByteArray<challenge_size> challenge(const Address& from, PendingClient pending);

  /// Checks that a response answers a challenge for the token that is pending at this address.
  [[nodiscard]] std::variant<PendingClient, Drop> verify(const Address& from,
                                                         const SealedPacket& response) const;

  /// Marks the token as used, so that it cannot connect again: a second session would reuse nonces
  /// with the same keys.
  void mark_used(const Address& from, const PendingClient& pending);

 private:
  // Ordered by expiry first, so the tokens to forget are at the front.
  using TokenId = std::pair<std::uint64_t, Mac>;
  struct TokenUse {
    Address first_address;
    std::int64_t challenges = 0;
    bool spent = false;
  };
  using History = std::map<TokenId, TokenUse>;

  /// Returns the latest expiry time among the tokens removed, or 0 if there were none.
  std::uint64_t forget_expired(History& history, std::uint64_t now);
  [[nodiscard]] std::optional<Drop> check_backends_expiry(std::uint64_t expires) const;
  [[nodiscard]] std::variant<PendingClient, Drop> open(const SealedToken& sealed) const;
  /// Returns null if the token has not been seen before.
  [[nodiscard]] const TokenUse* use_of(const SealedToken& sealed) const;
  [[nodiscard]] History& history_of(const PendingClient& pending) {
    return pending.is_minted_here ? own_history_ : backends_history_;
  }

  HandshakeConfig config_;
  std::uint64_t unix_seconds_;
  // The clock for tokens minted here. Any change of the wall clock advances it by one second, so it
  // never jumps.
  std::uint64_t own_seconds_;
  // A backend's tokens that expire by this time stay expired, even if the wall clock goes back.
  std::uint64_t expired_for_good_;
  Key own_key_ = config_.own_key.value_or(random_key());
  std::uint64_t last_own_id_ = random_number() / 2;  // Halved, so that it never wraps.
  Key challenge_key_ = random_key();
  Sequence next_challenge_ = 0;
  History own_history_;
  History backends_history_;
  // Every pending client has an entry in a history, so the histories' limit bounds this map too.
  std::unordered_map<Address, PendingClient, AddressHash> pending_;
};

}  // namespace volley::link
