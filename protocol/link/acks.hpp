// Numbers the packets of one connection and finds out, in order, which of them arrived.
#pragma once

#include <optional>
#include <vector>

#include "protocol/link/sequence_window.hpp"
#include "protocol/link/time.hpp"

namespace volley::link {

struct AckHeader {
  std::uint16_t sequence = 0;
  std::uint16_t newest = 0;
  std::uint32_t received = 0;  // Bit n stands for `newest - n`.
};

/// Whether one sent packet arrived. A packet is "settled" once its report has been returned.
struct DeliveryReport {
  Sequence sequence = 0;
  bool delivered = false;
};

class Acks {
 public:
  /// With more packets than this awaiting an ack, the oldest counts as lost.
  static constexpr std::size_t max_unsettled = 224;
  /// The most packets that may be sent between two rounds of `settle`.
  static constexpr std::size_t max_burst = 16;

  Acks();

  [[nodiscard]] Sequence next_sequence() const { return first_unsettled_ + sent_.size(); }

  /// Records a packet as sent, and returns its header.
  AckHeader send(Time now);

  /// Returns an arriving packet's full sequence number, or `nullopt` if the packet is a duplicate,
  /// is too old, or acknowledges a packet that was never sent.
  [[nodiscard]] std::optional<Sequence> admit(const AckHeader& header) const;

  /// Marks a packet that passed `admit` as received, and processes the acks in its header.
  void receive(Sequence sequence, const AckHeader& header, Time now);

  /// Returns the report for the oldest unsettled packet, or `nullopt` if its outcome is not known
  /// yet. A packet reported lost may still arrive, so resent data must be safe to apply twice.
  std::optional<DeliveryReport> settle();

  [[nodiscard]] std::size_t unsettled() const { return sent_.size(); }
  [[nodiscard]] const SequenceWindow& received() const { return received_; }
  [[nodiscard]] Duration round_trip() const { return round_trip_.value_or(Duration{}); }
  /// The fraction of sent packets that were lost, as a moving average over a few dozen.
  [[nodiscard]] double loss() const { return loss_; }
  /// The time since the oldest unsettled packet was sent.
  [[nodiscard]] Duration longest_wait(Time now) const {
    return sent_.empty() ? Duration{} : now - sent_.front();
  }

 private:
  [[nodiscard]] std::int64_t newest_reported(const AckHeader& header) const;

  Sequence first_unsettled_ = 0;
  std::vector<Time> sent_;  // Send times. Here and in `delivered_`, index 0 is `first_unsettled_`.
  std::bitset<max_unsettled + max_burst> delivered_;
  std::optional<Time> newest_delivered_;  // The send time of the newest acked packet.
  std::optional<Duration> round_trip_;
  double loss_ = 0;
  SequenceWindow received_;
};

}  // namespace volley::link
