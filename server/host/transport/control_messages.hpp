// The control messages that go with a datagram: when it came, and which local address it used.
#pragma once

#include <chrono>

#include <netinet/in.h>
#include <sys/socket.h>

#include "protocol/link/address.hpp"

namespace volley::host {

struct ControlMessages {
  struct Arrival {
    std::chrono::system_clock::time_point time;  // The epoch if the kernel gave none.
    link::Address local;                         // `Address{}` if it gave none.
  };

  /// Asks the kernel for them. Only a socket with a wildcard address needs the local one.
  static void request(int socket, bool is_v6, bool wants_local_address);

  /// Reads those of a datagram that has been received.
  [[nodiscard]] static Arrival read(msghdr& header);

  /// Has a datagram leave from that address, or from any if it is `Address{}`.
  void set_source(msghdr& header, const link::Address& local);

  alignas(cmsghdr)
      link::ByteArray<CMSG_SPACE(sizeof(timespec)) + CMSG_SPACE(sizeof(in6_pktinfo))> buffer{};
};

}  // namespace volley::host
