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

struct DeliveryReport {
  Sequence sequence = 0;
  bool delivered = false;
};

class Acks {
 public:
  /// Beyond this many, the oldest unanswered packet counts as lost.
  static constexpr std::size_t max_unsettled = 224;
  /// The most packets that may be sent between two rounds of `settle`.
  static constexpr std::size_t max_burst = 16;

  Acks();

  [[nodiscard]] Sequence next_sequence() const { return first_unsettled_ + sent_.size(); }

  /// The header for the packet that is being sent.
  AckHeader send(Time now);

  /// The full sequence of an arriving packet. Nothing if it is not new, or if it acknowledges what
  /// was never sent.
  [[nodiscard]] std::optional<Sequence> admit(const AckHeader& header) const;

  /// Acknowledges an admitted packet from now on, and takes in its report.
  void receive(Sequence sequence, const AckHeader& header, Time now);

  /// The fate of the oldest unsettled packet, if that is known. A packet called lost may yet
  /// arrive, so whatever is sent again must do no harm twice.
  std::optional<DeliveryReport> settle();

  [[nodiscard]] std::size_t unsettled() const { return sent_.size(); }
  [[nodiscard]] const SequenceWindow& received() const { return received_; }
  [[nodiscard]] Duration round_trip() const { return round_trip_.value_or(Duration{}); }
  /// The share of the packets that were lost, mostly of the last few dozen.
  [[nodiscard]] double loss() const { return loss_; }
  /// How long the oldest unsettled packet has been so.
  [[nodiscard]] Duration longest_wait(Time now) const {
    return sent_.empty() ? Duration{} : now - sent_.front();
  }

 private:
  [[nodiscard]] std::int64_t newest_reported(const AckHeader& header) const;

  Sequence first_unsettled_ = 0;
  std::vector<Time> sent_;  // From `first_unsettled_` on, like the next.
  std::bitset<max_unsettled + max_burst> delivered_;
  std::optional<Time> newest_delivered_;  // When that packet was sent.
  std::optional<Duration> round_trip_;
  double loss_ = 0;
  SequenceWindow received_;
};

}  // namespace volley::link
