// What a stranger may send to the web port once it has upgraded. The first line is one more header.
#include <utility>

#include <boost/asio/io_context.hpp>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/link/packet.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/websocket_frames.hpp"

namespace volley::fuzz {
namespace {

Inputs websocket_seeds() {
  using test::websocket_frame;
  return {
      "sec-websocket-extensions:permessage-deflate\n" + websocket_frame(test::binary_frame, "a"),
      "connection:keep-alive, Upgrade\n" + websocket_frame(test::first_fragment, "a") +
          websocket_frame(test::ping_frame, "b") +
          websocket_frame(test::last_fragment, std::string(130, 'c'))};
}

bool run_websocket(std::string_view input) {
  constexpr std::size_t longest_line = 8192;
  constexpr std::size_t longest_stream = 65536;
  const std::string_view line = input.substr(0, std::min(input.find('\n'), longest_line));
  const std::string_view frames =
      input.substr(std::min(line.size() + 1, input.size()), longest_stream);
  host::WebSocket::Headers headers = test::upgrade_headers();
  if (const std::size_t colon = line.find(':'); colon != std::string_view::npos)
    headers[std::string(line.substr(0, colon))] = line.substr(colon + 1);

  std::array<int, 2> ends{};
  require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 &&
              std::cmp_equal(write(ends[1], frames.data(), frames.size()), frames.size()),
          "the input is sent");
  shutdown(ends[1], SHUT_WR);

  boost::asio::io_context context;
  bool has_datagram = false;
  const auto socket = host::WebSocket::accept(context, ends[0], headers, [&](link::Bytes datagram) {
    require(datagram.size() <= link::max_datagram_size, "no datagram is too long");
    has_datagram = true;
    return true;
  });
  context.run();
  close(ends[1]);
  require(socket->is_closed(), "it closes once its client has");
  return has_datagram && !socket->refusal();
}

}  // namespace

Target websocket_target() { return {"websocket", websocket_seeds, run_websocket}; }

}  // namespace volley::fuzz
