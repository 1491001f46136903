// Adds latency, jitter and loss to a network, to test a game as distant players will experience it.
#pragma once

#include <random>

#include "client_stub/library/network.hpp"

namespace volley::client {

struct Impairment {
  link::Duration latency{};  // Added to the round trip, half each way.
  link::Duration jitter{};   // Up to this much more each way, which reorders datagrams.
  double loss = 0;           // The share that is lost each way.

  [[nodiscard]] bool is_any() const {
    return latency > link::Duration{} || jitter > link::Duration{} || loss > 0;
  }
};

/// This object must outlive its sockets, and the real network must outlive this object.
class PoorNetwork : public Network {
 public:
  PoorNetwork(Network& real, Impairment impairment) : real_(real), impairment_(impairment) {}

  [[nodiscard]] Opened open(std::span<const link::Address> servers) override;

 private:
  Network& real_;
  Impairment impairment_;
  std::mt19937 random_{1};
};

}  // namespace volley::client
