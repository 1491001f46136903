#include "client_stub/net/udp_network.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>

#include "protocol/platform/endpoint.hpp"

namespace volley::client {
namespace {

namespace asio = boost::asio;
using Udp = asio::ip::udp;

class UdpSocket : public Socket {
 public:
  UdpSocket(asio::io_context& context, const link::Address& server) : socket_(context) {
    boost::system::error_code failure;
    if (socket_.open(platform::to_endpoint(server).protocol(), failure)) {
      throw std::runtime_error("cannot open a UDP socket: " + failure.message());
    }
    socket_.non_blocking(true);
  }

  // A datagram that cannot be sent is treated as lost, which the link handles.
  void send(const link::Address& to, link::Bytes datagram, link::Time /*now*/) override {
    boost::system::error_code lost;
    socket_.send_to(asio::buffer(datagram.data(), datagram.size()), platform::to_endpoint(to), 0,
                    lost);
  }

  std::optional<Arrival> receive(link::Time /*now*/) override {
    Udp::endpoint from;
    boost::system::error_code failure;
    const std::size_t size = socket_.receive_from(asio::buffer(buffer_), from, 0, failure);
    if (failure) return std::nullopt;
    return Arrival{platform::to_address(from), link::Bytes(buffer_).first(size)};
  }

 private:
  Udp::socket socket_;
  link::DatagramBuffer buffer_{};
};

}  // namespace

struct UdpNetwork::State {
  asio::io_context context{1};
};

UdpNetwork::UdpNetwork() : state_(std::make_unique<State>()) {}
UdpNetwork::~UdpNetwork() = default;

std::unique_ptr<Socket> UdpNetwork::open(const link::Address& server) {
  return std::make_unique<UdpSocket>(state_->context, server);
}

}  // namespace volley::client
