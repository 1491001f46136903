#include "protocol/link/handshake.hpp"

namespace volley::link {
namespace {

using PlainChallenge = ByteArray<challenge_size - sizeof(Sequence) - mac_size>;

// Clients cannot decrypt a challenge, so its padding can hold the MAC that identifies the token.
PlainChallenge challenge_for(const PendingClient& pending) {
  PlainChallenge plain{};
  Writer out(plain);
  out.number(pending.token.client_id);
  out.bytes(pending.token.user_data);
  out.bytes(pending.mac);
  return plain;
}

}  // namespace

HandshakeServer::HandshakeServer(const HandshakeConfig& config, std::uint64_t unix_seconds)
    : config_(config),
      unix_seconds_(unix_seconds),
      own_seconds_(unix_seconds),
      expired_for_good_(unix_seconds) {}

void HandshakeServer::set_time(std::uint64_t unix_seconds) {
  if (unix_seconds == unix_seconds_) return;
  unix_seconds_ = unix_seconds;
  forget_expired(own_history_, ++own_seconds_);
  // Advances by one second only: a forward jump of the wall clock may be a mistake, soon corrected.
  if (expired_for_good_ < unix_seconds) ++expired_for_good_;
  expired_for_good_ = std::max(expired_for_good_, forget_expired(backends_history_, unix_seconds));
}

std::uint64_t HandshakeServer::forget_expired(History& history, std::uint64_t now) {
  std::uint64_t latest = 0;
  while (!history.empty()) {
    const auto& [id, use] = *history.begin();
    const auto& [expires, mac] = id;
    if (expires > now) break;
    latest = expires;
    const auto pending = pending_.find(use.first_address);
    if (pending != pending_.end() && pending->second.mac == mac) pending_.erase(pending);
    history.erase(history.begin());
  }
  return latest;
}

ConnectToken HandshakeServer::mint(const UserData& user_data) {
  PrivateToken token = new_private_token(config_.public_address, user_data);
  token.client_id = ++last_own_id_;
  return seal_token(token, own_key_, own_seconds_, own_seconds_ + token_lifetime_seconds);
}

std::optional<Drop> HandshakeServer::check_backends_expiry(std::uint64_t expires) const {
  if (expires <= std::max(unix_seconds_, expired_for_good_)) return Drop::expired_token;
  if (expires > unix_seconds_ + token_lifetime_seconds) return Drop::token_too_long_lived;
  if (expires < config_.first_mint_second + token_lifetime_seconds) return Drop::token_before_start;
  return std::nullopt;
}

std::variant<PendingClient, Drop> HandshakeServer::open(const SealedToken& sealed) const {
  auto token = sealed.expires > own_seconds_ ? open_token(sealed, own_key_) : std::nullopt;
  const bool is_minted_here = token.has_value();
  if (!token) {
    if (const auto drop = check_backends_expiry(sealed.expires)) return *drop;
    token = open_token(sealed, config_.key);
  }
  if (!token) return Drop::forged_token;
  if (std::ranges::count(token->terms.servers, config_.public_address) == 0) {
    return Drop::token_for_another_server;
  }
  return PendingClient{.token = std::move(*token),
                       .mac = sealed.mac(),
                       .expires = sealed.expires,
                       .is_minted_here = is_minted_here};
}

const HandshakeServer::TokenUse* HandshakeServer::use_of(const SealedToken& sealed) const {
  for (const History* history : {&own_history_, &backends_history_}) {
    const auto found = history->find({sealed.expires, sealed.mac()});
    if (found != history->end()) return &found->second;
  }
  return nullptr;
}

std::variant<PendingClient, Drop> HandshakeServer::check_request(const Address& from,
                                                                 Bytes request) const {
  const auto sealed = read_request(request);
  if (!sealed) return Drop::malformed;
  if (sealed->protocol != protocol_id) return Drop::wrong_protocol;
  // Checked before the token is decrypted, so that repeated requests cost little.
  const TokenUse* use = use_of(*sealed);
  if (use != nullptr &&
      (use->spent || use->first_address != from || use->challenges >= max_challenges_per_token)) {
    return Drop::reused_token;
  }

  auto verdict = open(*sealed);
  if (use == nullptr && std::holds_alternative<PendingClient>(verdict) &&
      own_history_.size() + backends_history_.size() >= config_.max_remembered_tokens) {
    return Drop::token_history_full;  // Evicting a token would let it be used again.
  }
  return verdict;
}

ByteArray<challenge_size> HandshakeServer::challenge(const Address& from, PendingClient pending) {
  ByteArray<challenge_size> body{};
  Writer out(body);
  const Sequence sequence = next_challenge_++;
  out.number(sequence);
  seal(out.skip(sizeof(PlainChallenge) + mac_size), challenge_for(pending), {}, sequence,
       challenge_key_);

  const TokenId id{pending.expires, pending.mac};
  ++history_of(pending).try_emplace(id, TokenUse{.first_address = from}).first->second.challenges;
  pending_.insert_or_assign(from, std::move(pending));
  return body;
}

std::variant<PendingClient, Drop> HandshakeServer::verify(const Address& from,
                                                          const SealedPacket& response) const {
  const auto found = pending_.find(from);
  if (found == pending_.end()) return Drop::unknown_address;
  const PendingClient& pending = found->second;

  PayloadBuffer buffer;
  const auto body = open_packet(response, pending.token.terms.client_to_server, buffer);
  if (!body) return Drop::forged_packet;
  Reader in(*body);
  const auto sequence = in.number<Sequence>();
  PlainChallenge plain{};
  if (!unseal(plain, in.rest(), {}, sequence, challenge_key_) || plain != challenge_for(pending)) {
    return Drop::bad_challenge;
  }
  return pending;
}

void HandshakeServer::mark_used(const Address& from, const PendingClient& pending) {
  history_of(pending).at({pending.expires, pending.mac}).spent = true;
  pending_.erase(from);
}

}  // namespace volley::link
