// netcode's connect tokens, and the connection request that presents one.
#pragma once

#include <optional>
#include <vector>

#include "protocol/link/address.hpp"
#include "protocol/link/crypto.hpp"

namespace volley::link {

/// "VOLLEY" in ASCII. The id never changes: a client sends its version after connecting.
constexpr std::uint64_t protocol_id = 0x564f4c4c4559;
constexpr ByteArray<13> version_info{'N', 'E', 'T', 'C', 'O', 'D', 'E', ' ', '1', '.', '0', '2', 0};

/// The same for all tokens, because the server infers a token's mint time from its expiry.
constexpr std::uint64_t token_lifetime_seconds = 30;
constexpr std::int32_t default_timeout_seconds = 5;

constexpr std::size_t token_size = 2048;
constexpr std::size_t request_size = 1078;

using UserData = ByteArray<256>;
using TokenBytes = ByteArray<token_size>;

/// The connection parameters, which are in both the public and the private part of a token.
struct Terms {
  std::int32_t timeout_seconds = default_timeout_seconds;  // 0 or less for no timeout.
  std::vector<Address> servers;
  Key client_to_server{};
  Key server_to_client{};
};

/// The part of a token that only its issuer and the server can read.
struct PrivateToken {
  std::uint64_t client_id = 0;
  Terms terms;
  UserData user_data{};
};

/// The private part, encrypted, as it is sent.
struct SealedToken {
  std::uint64_t protocol = protocol_id;
  std::uint64_t expires = 0;
  TokenNonce nonce{};
  ByteArray<1024> data{};

  /// The authentication tag, which also serves as the token's unique id.
  [[nodiscard]] Mac mac() const;
};

struct ConnectToken {
  std::uint64_t created = 0;
  SealedToken sealed;
  Terms terms;
};

/// Generates random session keys and a random client id.
[[nodiscard]] PrivateToken new_private_token(const Address& server, const UserData& user_data);
[[nodiscard]] ConnectToken seal_token(const PrivateToken& token, const Key& key,
                                      std::uint64_t created, std::uint64_t expires);
[[nodiscard]] std::optional<PrivateToken> open_token(const SealedToken& sealed, const Key& key);

[[nodiscard]] TokenBytes write_token(const ConnectToken& token);
[[nodiscard]] std::optional<ConnectToken> read_token(Bytes data);

[[nodiscard]] ByteArray<request_size> write_request(const SealedToken& sealed);
[[nodiscard]] std::optional<SealedToken> read_request(Bytes datagram);

}  // namespace volley::link
