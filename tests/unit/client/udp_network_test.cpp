#include "client_stub/net/udp_network.hpp"

#include <boost/asio/io_context.hpp>
#include <gmock/gmock.h>

#include "protocol/platform/endpoint.hpp"

namespace volley::client {
namespace {

TEST(UdpNetwork, DatagramsToAClosedPortDoNotHoldUpTheNextArrival) {
  using Udp = boost::asio::ip::udp;
  boost::asio::io_context context;
  const Udp::endpoint any_port(boost::asio::ip::address_v4::loopback(), 0);
  Udp::socket server(context, any_port);
  const link::Address address = platform::to_address(server.local_endpoint());
  const link::Address closed =
      platform::to_address(Udp::socket(context, any_port).local_endpoint());

  UdpNetwork network;
  const auto socket = std::get<std::unique_ptr<Socket>>(network.open(std::span(&address, 1)));
  std::array<std::uint8_t, 3> datagram{1, 2, 3};
  for (int sent = 0; sent < 5; ++sent) socket->send(closed, datagram, {});
  socket->send(address, datagram, {});
  Udp::endpoint client;
  server.receive_from(boost::asio::buffer(datagram), client);
  server.send_to(boost::asio::buffer(datagram), client);

  const auto arrival = socket->receive({});
  ASSERT_TRUE(arrival);
  EXPECT_EQ(arrival->from, address);
  EXPECT_TRUE(std::ranges::equal(arrival->datagram, datagram));
  EXPECT_FALSE(socket->receive({}));
}

}  // namespace
}  // namespace volley::client
