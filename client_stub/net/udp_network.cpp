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
  explicit UdpSocket(asio::io_context& context) : socket_(context) {}

  // A datagram that cannot be sent is treated as lost, which the link handles.
  void send(const link::Address& to, link::Bytes datagram, link::Time /*now*/) override {
    if (to.is_v6 != is_v6_ && open_for(to)) return;
    boost::system::error_code lost;
    socket_.send_to(asio::buffer(datagram.data(), datagram.size()), platform::to_endpoint(to), 0,
                    lost);
  }

  std::optional<Arrival> receive(link::Time /*now*/) override {
    Udp::endpoint from;
    boost::system::error_code failure;
    std::size_t size = 0;
    // Windows reports a closed port or an expired hop count here, once for each datagram that was
    // sent. What has arrived since is queued behind those reports.
    do {
      size = socket_.receive_from(asio::buffer(buffer_), from, 0, failure);
    } while (failure == asio::error::connection_reset || failure == asio::error::network_reset ||
             failure == asio::error::connection_refused);
    if (failure) return std::nullopt;
    return Arrival{platform::to_address(from), link::Bytes(buffer_).first(size)};
  }

  // A client talks to one server at a time, so a socket of that server's family replaces the last.
  boost::system::error_code open_for(const link::Address& server) {
    Udp::socket opened(socket_.get_executor());
    boost::system::error_code failure;
    if (opened.open(platform::to_endpoint(server).protocol(), failure)) return failure;
    if (opened.non_blocking(true, failure)) return failure;
    socket_ = std::move(opened);
    is_v6_ = server.is_v6;
    return {};
  }

 private:
  Udp::socket socket_;
  bool is_v6_ = false;
  link::DatagramBuffer buffer_{};
};

}  // namespace

struct UdpNetwork::State {
  asio::io_context context{1};
};

UdpNetwork::UdpNetwork() : state_(std::make_unique<State>()) {}
UdpNetwork::~UdpNetwork() = default;

Network::Opened UdpNetwork::open(std::span<const link::Address> servers) {
  auto socket = std::make_unique<UdpSocket>(state_->context);
  boost::system::error_code failure;
  for (const link::Address& server : servers) {
    failure = socket->open_for(server);
    if (!failure) return socket;
  }
  return Failure{Ending::no_socket, "cannot open a UDP socket: " + failure.message()};
}

}  // namespace volley::client
