#include "protocol/link/gatekeeper.hpp"

namespace volley::link {
namespace {

using PlainChallenge = ByteArray<challenge_size - sizeof(Sequence) - mac_size>;

// Clients cannot read a challenge, so its padding is free to name the token that it is for.
PlainChallenge challenge_for(const Applicant& applicant) {
  PlainChallenge plain{};
  Writer out(plain);
  out.number(applicant.token.client_id);
  out.bytes(applicant.token.user_data);
  out.bytes(applicant.mac);
  return plain;
}

}  // namespace

Gatekeeper::Gatekeeper(const GateConfig& config, std::uint64_t unix_seconds)
    : config_(config), unix_seconds_(std::max(unix_seconds, config.first_mint_second)) {}

void Gatekeeper::set_time(std::uint64_t unix_seconds) {
  if (unix_seconds <= unix_seconds_) return;
  unix_seconds_ = unix_seconds;
  while (!history_.empty()) {
    const auto& [id, use] = *history_.begin();
    const auto& [expires, mac] = id;
    if (expires > unix_seconds_) break;
    const auto pending = pending_.find(use.first_address);
    if (pending != pending_.end() && pending->second.mac == mac) pending_.erase(pending);
    history_.erase(history_.begin());
  }
}

ConnectToken Gatekeeper::mint(const UserData& user_data) const {
  return seal_token(new_private_token(config_.public_address, user_data), config_.key,
                    unix_seconds_, unix_seconds_ + token_lifetime_seconds);
}

std::optional<Drop> Gatekeeper::check_expiry(std::uint64_t expires) const {
  if (expires <= unix_seconds_) return Drop::expired_token;
  if (expires > unix_seconds_ + token_lifetime_seconds) return Drop::token_too_long_lived;
  if (expires < config_.first_mint_second + token_lifetime_seconds) return Drop::token_before_start;
  return std::nullopt;
}

std::variant<Applicant, Drop> Gatekeeper::examine(const Address& from, Bytes request) const {
  const auto sealed = read_request(request);
  if (!sealed) return Drop::malformed;
  if (sealed->protocol != protocol_id) return Drop::wrong_protocol;
  if (const auto drop = check_expiry(sealed->expires)) return *drop;
  auto token = open_token(*sealed, config_.key);
  if (!token) return Drop::forged_token;
  if (std::ranges::count(token->terms.servers, config_.public_address) == 0) {
    return Drop::token_for_another_server;
  }

  const auto use = history_.find({sealed->expires, sealed->mac()});
  if (use != history_.end()) {
    if (use->second.spent || use->second.first_address != from) return Drop::reused_token;
  } else if (history_.size() >= config_.max_remembered_tokens) {
    return Drop::token_history_full;  // Making room would let a forgotten token in again.
  }
  return Applicant{.token = std::move(*token), .mac = sealed->mac(), .expires = sealed->expires};
}

ByteArray<challenge_size> Gatekeeper::challenge(const Address& from, Applicant applicant) {
  ByteArray<challenge_size> body{};
  Writer out(body);
  const Sequence sequence = next_challenge_++;
  out.number(sequence);
  seal(out.skip(sizeof(PlainChallenge) + mac_size), challenge_for(applicant), {}, sequence,
       challenge_key_);

  history_.try_emplace({applicant.expires, applicant.mac}, TokenUse{.first_address = from});
  pending_.insert_or_assign(from, std::move(applicant));
  return body;
}

std::variant<Applicant, Drop> Gatekeeper::verify(const Address& from,
                                                 const SealedPacket& response) const {
  const auto pending = pending_.find(from);
  if (pending == pending_.end()) return Drop::unknown_address;
  const Applicant& applicant = pending->second;

  PayloadBuffer buffer;
  const auto body = open_packet(response, applicant.token.terms.client_to_server, buffer);
  if (!body) return Drop::forged_packet;
  Reader in(*body);
  const auto sequence = in.number<Sequence>();
  PlainChallenge plain{};
  if (!unseal(plain, in.rest(), {}, sequence, challenge_key_) ||
      plain != challenge_for(applicant)) {
    return Drop::bad_challenge;
  }
  return applicant;
}

void Gatekeeper::spend(const Address& from, const Applicant& applicant) {
  history_.at({applicant.expires, applicant.mac}).spent = true;
  pending_.erase(from);
}

}  // namespace volley::link
