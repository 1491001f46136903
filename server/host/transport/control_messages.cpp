#include "server/host/transport/control_messages.hpp"

#include <cstring>

namespace volley::host {
namespace {

template <class Data>
Data data_of(const cmsghdr* message) {
  Data data;
  std::memcpy(&data, CMSG_DATA(message), sizeof data);
  return data;
}

template <class Data>
void set_only_message(msghdr& header, int level, int type, const Data& data) {
  header.msg_controllen = CMSG_SPACE(sizeof data);
  auto* message = static_cast<cmsghdr*>(header.msg_control);
  message->cmsg_len = CMSG_LEN(sizeof data);
  message->cmsg_level = level;
  message->cmsg_type = type;
  std::memcpy(CMSG_DATA(message), &data, sizeof data);
}

}  // namespace

void ControlMessages::request(int socket, bool is_v6, bool wants_local_address) {
  // Where these fail, every datagram counts as having come in time, and to any address.
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
  if (!wants_local_address) return;
  setsockopt(socket, is_v6 ? IPPROTO_IPV6 : IPPROTO_IP, is_v6 ? IPV6_RECVPKTINFO : IP_PKTINFO, &on,
             sizeof on);
}

ControlMessages::Arrival ControlMessages::read(msghdr& header) {
  Arrival arrival;
  for (cmsghdr* message = CMSG_FIRSTHDR(&header); message != nullptr;
       message = CMSG_NXTHDR(&header, message)) {
    const auto is = [message](int level, int type) {
      return message->cmsg_level == level && message->cmsg_type == type;
    };
    if (is(SOL_SOCKET, SCM_TIMESTAMPNS)) {
      const auto time = data_of<timespec>(message);
      arrival.time += std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
    } else if (is(IPPROTO_IP, IP_PKTINFO)) {
      const in_addr local = data_of<in_pktinfo>(message).ipi_spec_dst;
      std::memcpy(arrival.local.ip.data(), &local, sizeof local);
    } else if (is(IPPROTO_IPV6, IPV6_PKTINFO)) {
      const in6_addr local = data_of<in6_pktinfo>(message).ipi6_addr;
      std::memcpy(arrival.local.ip.data(), &local, sizeof local);
      arrival.local.is_v6 = true;
    }
  }
  return arrival;
}

void ControlMessages::set_source(msghdr& header, const link::Address& local) {
  header.msg_control = buffer.data();
  header.msg_controllen = 0;
  if (local.is_v6) {
    in6_pktinfo source{};
    std::memcpy(&source.ipi6_addr, local.ip.data(), sizeof source.ipi6_addr);
    set_only_message(header, IPPROTO_IPV6, IPV6_PKTINFO, source);
  } else if (local != link::Address{}) {
    in_pktinfo source{};
    std::memcpy(&source.ipi_spec_dst, local.ip.data(), sizeof source.ipi_spec_dst);
    set_only_message(header, IPPROTO_IP, IP_PKTINFO, source);
  }
}

}  // namespace volley::host
