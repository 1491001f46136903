#include "protocol/link/acks.hpp"

#include <cassert>

namespace volley::link {
namespace {

// Packets sent this close together often swap places, so one overtaking another proves no loss.
constexpr Duration reorder_allowance = std::chrono::milliseconds(10);

constexpr double loss_memory_packets = 48;

// Returns the number nearest to `near` that has these low 16 bits. The result may be negative.
std::int64_t widen(std::uint16_t low_bits, Sequence near) {
  return static_cast<std::int64_t>(near) + static_cast<std::int16_t>(low_bits - near);
}

}  // namespace

Acks::Acks() { sent_.reserve(max_unsettled + max_burst); }

AckHeader Acks::send(Time now) {
  assert(sent_.size() < max_unsettled + max_burst);
  const AckHeader header{.sequence = static_cast<std::uint16_t>(next_sequence()),
                         .newest = static_cast<std::uint16_t>(received_.newest()),
                         .received = received_.recent()};
  sent_.push_back(now);
  return header;
}

std::int64_t Acks::newest_reported(const AckHeader& header) const {
  return widen(header.newest, next_sequence());
}

std::optional<Sequence> Acks::admit(const AckHeader& header) const {
  const std::int64_t sequence = widen(header.sequence, received_.newest());
  if (sequence < 0 || !received_.is_new(static_cast<Sequence>(sequence))) return std::nullopt;
  if (header.received != 0 &&
      newest_reported(header) >= static_cast<std::int64_t>(next_sequence())) {
    return std::nullopt;
  }
  return static_cast<Sequence>(sequence);
}

void Acks::receive(Sequence sequence, const AckHeader& header, Time now) {
  received_.insert(sequence);
  const std::int64_t newest = newest_reported(header) - static_cast<std::int64_t>(first_unsettled_);
  for (int back = 0; back < 32 && back <= newest; ++back) {
    const auto at = static_cast<std::size_t>(newest - back);
    if ((header.received >> back & 1) == 0 || delivered_[at]) continue;
    delivered_[at] = true;
    newest_delivered_ = std::max(newest_delivered_.value_or(sent_[at]), sent_[at]);
    if (back == 0) {
      const Duration sample = now - sent_[at];
      round_trip_ = (round_trip_.value_or(sample) * 7 + sample) / 8;
    }
  }
}

std::optional<DeliveryReport> Acks::settle() {
  if (sent_.empty()) return std::nullopt;
  const bool delivered = delivered_[0];
  const bool overtaken =
      newest_delivered_ && *newest_delivered_ - sent_.front() > reorder_allowance;
  if (!delivered && !overtaken && sent_.size() <= max_unsettled) return std::nullopt;
  sent_.erase(sent_.begin());
  delivered_ >>= 1;
  // Flushed to zero, since it would decay into denormals, which are slow to compute with.
  if (delivered && loss_ < 1e-4) loss_ = 0;
  loss_ += ((delivered ? 0 : 1) - loss_) / loss_memory_packets;
  return DeliveryReport{.sequence = first_unsettled_++, .delivered = delivered};
}

}  // namespace volley::link
