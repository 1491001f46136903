// The server's side of the handshake: which tokens are good, and who has answered a challenge.
#pragma once

#include <map>
#include <unordered_map>
#include <variant>

#include "protocol/link/packet.hpp"
#include "protocol/link/token.hpp"
#include "protocol/link/traffic.hpp"

namespace volley::link {

struct GateConfig {
  Key key{};
  /// What tokens must name. Behind NAT or Docker it is not the address that the socket has.
  Address public_address;
  /// Tokens minted before this second may have been used on an earlier run with the same key.
  std::uint64_t first_mint_second = 0;
  std::size_t max_remembered_tokens = 65536;
};

/// A client with a good token, which is not connected yet.
struct Applicant {
  PrivateToken token;
  Mac mac{};
  std::uint64_t expires = 0;
};

class Gatekeeper {
 public:
  Gatekeeper(const GateConfig& config, std::uint64_t unix_seconds);

  /// Forgets expired tokens. Its clock never goes back, or they would become good again.
  void set_time(std::uint64_t unix_seconds);

  [[nodiscard]] ConnectToken mint(const UserData& user_data) const;

  /// Checks a connection request without remembering anything of it.
  [[nodiscard]] std::variant<Applicant, Drop> examine(const Address& from, Bytes request) const;

  /// Ties the token to this address and gives the body of its challenge packet.
  [[nodiscard]] ByteArray<challenge_size> challenge(const Address& from, Applicant applicant);

  /// Checks that a response answers a challenge for the token that is pending at this address.
  [[nodiscard]] std::variant<Applicant, Drop> verify(const Address& from,
                                                     const SealedPacket& response) const;

  /// After this the token admits nobody: a second session would repeat its keys' nonces.
  void spend(const Address& from, const Applicant& applicant);

 private:
  // Ordered by expiry first, so the tokens to forget are at the front.
  using TokenId = std::pair<std::uint64_t, Mac>;
  struct TokenUse {
    Address first_address;
    bool spent = false;
  };

  [[nodiscard]] std::optional<Drop> check_expiry(std::uint64_t expires) const;

  GateConfig config_;
  std::uint64_t unix_seconds_;
  Key challenge_key_ = random_key();
  Sequence next_challenge_ = 0;
  std::map<TokenId, TokenUse> history_;
  // Each has an entry in the history, which bounds this too.
  std::unordered_map<Address, Applicant, AddressHash> pending_;
};

}  // namespace volley::link
