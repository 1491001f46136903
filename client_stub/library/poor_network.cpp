#include "client_stub/library/poor_network.hpp"

#include <map>

namespace volley::client {
namespace {

// Further datagrams are dropped, as by a router's full queue.
constexpr std::size_t max_held_datagrams = 4096;

class PoorSocket : public Socket {
 public:
  PoorSocket(std::unique_ptr<Socket> real, Impairment impairment, std::mt19937& random)
      : real_(std::move(real)), impairment_(impairment), random_(random) {}

  // Flushes the delayed datagrams, or a client's disconnect packets would never be sent.
  ~PoorSocket() override { send_due(link::Time::max()); }
  PoorSocket(const PoorSocket&) = delete;
  PoorSocket& operator=(const PoorSocket&) = delete;

  void send(const link::Address& to, link::Bytes datagram, link::Time now) override {
    hold(outgoing_, to, datagram, now);
    send_due(now);
  }

  std::optional<Arrival> receive(link::Time now) override {
    send_due(now);
    while (incoming_.size() < max_held_datagrams) {
      const auto arrival = real_->receive(now);
      if (!arrival) break;
      hold(incoming_, arrival->from, arrival->datagram, now);
    }
    if (incoming_.empty() || incoming_.begin()->first > now) return std::nullopt;
    arrived_ = std::move(incoming_.extract(incoming_.begin()).mapped());
    return Arrival{arrived_.peer, arrived_.bytes};
  }

 private:
  struct Held {
    link::Address peer;
    std::vector<std::uint8_t> bytes;
  };
  using Queue = std::multimap<link::Time, Held>;

  void hold(Queue& queue, const link::Address& peer, link::Bytes datagram, link::Time now) {
    if (std::bernoulli_distribution(impairment_.loss)(random_) ||
        queue.size() >= max_held_datagrams)
      return;
    const link::Duration jitter{
        std::uniform_int_distribution<link::Duration::rep>(0, impairment_.jitter.count())(random_)};
    queue.emplace(now + impairment_.latency / 2 + jitter,
                  Held{peer, {datagram.begin(), datagram.end()}});
  }

  void send_due(link::Time now) {
    for (; !outgoing_.empty() && outgoing_.begin()->first <= now;
         outgoing_.erase(outgoing_.begin())) {
      const auto& [due, held] = *outgoing_.begin();
      real_->send(held.peer, held.bytes, due);
    }
  }

  std::unique_ptr<Socket> real_;
  Impairment impairment_;
  std::mt19937& random_;
  Queue outgoing_;
  Queue incoming_;
  Held arrived_;
};

}  // namespace

Network::Opened PoorNetwork::open(std::span<const link::Address> servers) {
  Opened opened = real_.open(servers);
  auto* socket = std::get_if<std::unique_ptr<Socket>>(&opened);
  if (socket == nullptr || !impairment_.is_any()) return opened;
  return std::make_unique<PoorSocket>(std::move(*socket), impairment_, random_);
}

}  // namespace volley::client
