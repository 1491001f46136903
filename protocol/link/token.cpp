#include "protocol/link/token.hpp"

namespace volley::link {
namespace {

constexpr std::uint32_t max_servers = 32;
constexpr std::uint8_t ipv4_tag = 1;
constexpr std::uint8_t ipv6_tag = 2;

using PlainToken = ByteArray<sizeof(SealedToken::data) - mac_size>;

// netcode writes IPv6 as eight little-endian groups; an Address keeps network order.
ByteArray<16> swap_groups(ByteArray<16> ip) {
  for (std::size_t at = 0; at < ip.size(); at += 2) std::swap(ip[at], ip[at + 1]);
  return ip;
}

void write_terms(Writer& out, const Terms& terms) {
  out.number(static_cast<std::uint32_t>(terms.timeout_seconds));
  out.number(static_cast<std::uint32_t>(terms.servers.size()));
  for (const Address& server : terms.servers) {
    out.number(server.is_v6 ? ipv6_tag : ipv4_tag);
    if (server.is_v6) {
      out.bytes(swap_groups(server.ip));
    } else {
      out.bytes(Bytes(server.ip).first(4));
    }
    out.number(server.port);
  }
  out.bytes(terms.client_to_server);
  out.bytes(terms.server_to_client);
}

bool read_terms(Reader& in, Terms& terms) {
  terms.timeout_seconds = static_cast<std::int32_t>(in.number<std::uint32_t>());
  const auto count = in.number<std::uint32_t>();
  if (count < 1 || count > max_servers) return false;
  terms.servers.resize(count);
  for (Address& server : terms.servers) {
    const auto tag = in.number<std::uint8_t>();
    if (tag != ipv4_tag && tag != ipv6_tag) return false;
    server.is_v6 = tag == ipv6_tag;
    in.into(std::span(server.ip).first(server.is_v6 ? 16 : 4));
    if (server.is_v6) server.ip = swap_groups(server.ip);
    server.port = in.number<std::uint16_t>();
  }
  in.into(terms.client_to_server);
  in.into(terms.server_to_client);
  return in.ok();
}

void write_preamble(Writer& out, const SealedToken& sealed) {
  out.bytes(version_info);
  out.number(sealed.protocol);
}

bool read_preamble(Reader& in, SealedToken& sealed) {
  const bool is_netcode = std::ranges::equal(in.bytes(version_info.size()), version_info);
  sealed.protocol = in.number<std::uint64_t>();
  return is_netcode;
}

void write_sealed(Writer& out, const SealedToken& sealed) {
  out.number(sealed.expires);
  out.bytes(sealed.nonce);
  out.bytes(sealed.data);
}

void read_sealed(Reader& in, SealedToken& sealed) {
  sealed.expires = in.number<std::uint64_t>();
  in.into(sealed.nonce);
  in.into(sealed.data);
}

auto context_of(const SealedToken& sealed) {
  ByteArray<version_info.size() + 16> context{};
  Writer out(context);
  write_preamble(out, sealed);
  out.number(sealed.expires);
  return context;
}

}  // namespace

Mac SealedToken::mac() const {
  Mac tail{};
  std::ranges::copy(Bytes(data).last(mac_size), tail.begin());
  return tail;
}

PrivateToken new_private_token(const Address& server, const UserData& user_data) {
  return {.client_id = random_number(),
          .terms = {.servers = {server},
                    .client_to_server = random_key(),
                    .server_to_client = random_key()},
          .user_data = user_data};
}

ConnectToken seal_token(const PrivateToken& token, const Key& key, std::uint64_t created,
                        std::uint64_t expires) {
  PlainToken plain{};
  Writer out(plain);
  out.number(token.client_id);
  write_terms(out, token.terms);
  out.bytes(token.user_data);

  SealedToken sealed{.expires = expires, .nonce = random_bytes<sizeof(TokenNonce)>()};
  seal(sealed.data, plain, context_of(sealed), sealed.nonce, key);
  return {.created = created, .sealed = sealed, .terms = token.terms};
}

std::optional<PrivateToken> open_token(const SealedToken& sealed, const Key& key) {
  PlainToken plain{};
  if (!unseal(plain, sealed.data, context_of(sealed), sealed.nonce, key)) return std::nullopt;
  Reader in(plain);
  PrivateToken token{.client_id = in.number<std::uint64_t>()};
  if (!read_terms(in, token.terms)) return std::nullopt;
  in.into(token.user_data);
  return token;
}

TokenBytes write_token(const ConnectToken& token) {
  TokenBytes data{};
  Writer out(data);
  write_preamble(out, token.sealed);
  out.number(token.created);
  write_sealed(out, token.sealed);
  write_terms(out, token.terms);
  return data;
}

std::optional<ConnectToken> read_token(Bytes data) {
  Reader in(data);
  ConnectToken token;
  if (data.size() != token_size || !read_preamble(in, token.sealed)) return std::nullopt;
  token.created = in.number<std::uint64_t>();
  read_sealed(in, token.sealed);
  if (!read_terms(in, token.terms) || token.created > token.sealed.expires) return std::nullopt;
  return token;
}

ByteArray<request_size> write_request(const SealedToken& sealed) {
  ByteArray<request_size> datagram{};
  Writer out(datagram);
  out.skip(1);  // A prefix of zero marks a request.
  write_preamble(out, sealed);
  write_sealed(out, sealed);
  return datagram;
}

std::optional<SealedToken> read_request(Bytes datagram) {
  if (datagram.size() != request_size || datagram[0] != 0) return std::nullopt;
  Reader in(datagram.subspan(1));
  SealedToken sealed;
  if (!read_preamble(in, sealed)) return std::nullopt;
  read_sealed(in, sealed);
  return sealed;
}

}  // namespace volley::link
