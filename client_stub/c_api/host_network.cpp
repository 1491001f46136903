#include "client_stub/c_api/host_network.hpp"

namespace volley::client::c_api {

class HostNetwork::Channel : public Socket {
 public:
  explicit Channel(HostNetwork& network) : number(++network.channels_opened_), network_(network) {
    network_.channels_.push_back(this);
  }
  ~Channel() override {
    std::erase(network_.channels_, this);
    network_.outgoing_.push(number, server_, {});
  }
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  void send(const link::Address& to, link::Bytes datagram, link::Time /*now*/) override {
    server_ = to;
    network_.outgoing_.push(number, to, datagram);
  }

  std::optional<Arrival> receive(link::Time /*now*/) override {
    const Datagram* next = incoming.pop();
    if (next == nullptr) return std::nullopt;
    return Arrival{server_, link::Bytes(next->bytes).first(next->size)};
  }

  std::uint32_t number;
  Queue incoming;

 private:
  HostNetwork& network_;
  link::Address server_;
};

void HostNetwork::Queue::push(std::uint32_t channel, const link::Address& peer, link::Bytes bytes) {
  constexpr std::size_t max_waiting = 1024;
  if (bytes.size() > link::max_datagram_size || (waiting_.size() >= max_waiting && !bytes.empty()))
    return;
  waiting_.push_back({channel, peer, bytes.size()});
  std::ranges::copy(bytes, waiting_.back().bytes.begin());
}

const HostNetwork::Datagram* HostNetwork::Queue::pop() {
  if (waiting_.empty()) return nullptr;
  last_ = waiting_[taken_++];
  if (taken_ == waiting_.size()) {
    waiting_.clear();
    taken_ = 0;
  }
  return &last_;
}

Network::Opened HostNetwork::open(std::span<const link::Address> /*servers*/) {
  return std::make_unique<Channel>(*this);
}

volley_datagram HostNetwork::take() {
  const Datagram* next = outgoing_.pop();
  if (next == nullptr) return {};
  volley_datagram taken{.data = next->bytes.data(),
                        .size = static_cast<std::uint32_t>(next->size),
                        .channel = next->channel,
                        .port = next->peer.port,
                        .is_ipv6 = next->peer.is_v6 ? 1 : 0};
  std::ranges::copy(next->peer.ip, std::begin(taken.ip));
  return taken;
}

void HostNetwork::give(std::uint32_t channel, link::Bytes datagram) {
  const auto found = std::ranges::find(channels_, channel, &Channel::number);
  if (found != channels_.end() && !datagram.empty()) (*found)->incoming.push(channel, {}, datagram);
}

}  // namespace volley::client::c_api
