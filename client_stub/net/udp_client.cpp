#include "client_stub/net/udp_client.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>

#include "protocol/shell/endpoint.hpp"

namespace volley::client {
namespace {

namespace asio = boost::asio;
using Udp = asio::ip::udp;

// So that a flood cannot keep `poll` from returning.
constexpr int max_datagrams_per_poll = 1024;

}  // namespace

struct Network::State {
  asio::io_context context{1};
};

Network::Network() : state_(std::make_unique<State>()) {}
Network::~Network() = default;

class UdpClient::Socket : public link::DatagramSink {
 public:
  Socket(asio::io_context& context, const link::Address& server) : socket_(context) {
    boost::system::error_code failure;
    if (socket_.open(shell::to_endpoint(server).protocol(), failure)) {
      throw std::runtime_error("cannot open a UDP socket: " + failure.message());
    }
    socket_.non_blocking(true);
  }

  // A datagram that cannot be sent is one more lost on the way, which the link copes with.
  void send(const link::Address& to, link::Bytes datagram) override {
    boost::system::error_code lost;
    socket_.send_to(asio::buffer(datagram.data(), datagram.size()), shell::to_endpoint(to), 0,
                    lost);
  }

  void deliver_to(Client& client, link::Time now) {
    link::DatagramBuffer buffer;
    Udp::endpoint from;
    boost::system::error_code failure;
    for (int count = 0; count < max_datagrams_per_poll; ++count) {
      const std::size_t size = socket_.receive_from(asio::buffer(buffer), from, 0, failure);
      if (failure) return;
      client.receive(shell::to_address(from), link::Bytes(buffer).first(size), now);
    }
  }

 private:
  Udp::socket socket_;
};

UdpClient::UdpClient(Network& network, link::ConnectToken token, link::Time now)
    : socket_(std::make_unique<Socket>(network.state_->context, token.terms.servers.front())),
      client_(std::move(token), *socket_, now) {}

UdpClient::~UdpClient() = default;

void UdpClient::poll(link::Time now) {
  socket_->deliver_to(client_, now);
  client_.update(now);
}

}  // namespace volley::client
