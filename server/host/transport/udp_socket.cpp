#include "server/host/transport/udp_socket.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <linux/sock_diag.h>
#include <spdlog/spdlog.h>
#include <sys/socket.h>

#include "protocol/link/packet.hpp"
#include "protocol/platform/endpoint.hpp"
#include "server/host/transport/control_messages.hpp"

namespace volley::host {
namespace {

namespace asio = boost::asio;
using Udp = asio::ip::udp;

// The socket is read only when the worker wakes, so it must hold all that clients send meanwhile.
constexpr int wanted_buffer_bytes = 4 << 20;
// The kernel charges twice this for a small datagram, and grants twice the size that Asio reports.
constexpr int buffer_bytes_per_datagram = 512;
// Longer than any packet, so that one cut short to fit is still seen to be too long.
constexpr std::size_t slot_bytes = 1280;
static_assert(slot_bytes > link::max_datagram_size);

}  // namespace

struct DatagramBatch {
  DatagramBatch() {
    for (std::size_t at = 0; at < UdpSocket::batch_size; ++at) {
      vectors[at] = {.iov_base = &bytes[at * slot_bytes], .iov_len = slot_bytes};
      headers[at].msg_hdr = {.msg_name = peers[at].data(),
                             .msg_namelen = static_cast<socklen_t>(peers[at].capacity()),
                             .msg_iov = &vectors[at],
                             .msg_iovlen = 1,
                             .msg_control = controls[at].buffer.data()};
    }
  }

  std::array<mmsghdr, UdpSocket::batch_size> headers{};
  std::array<iovec, UdpSocket::batch_size> vectors{};
  std::array<Udp::endpoint, UdpSocket::batch_size> peers;
  std::array<ControlMessages, UdpSocket::batch_size> controls;
  link::ByteArray<UdpSocket::batch_size * slot_bytes> bytes{};
};

struct UdpSocket::State {
  // Never run: a thread that waited on it would be woken by every datagram.
  asio::io_context context{1};
  Udp::socket socket{context};
  DatagramBatch in;
  DatagramBatch out;
  std::array<Arrival, batch_size> arrivals;
  std::span<const Arrival> waiting;  // The `arrivals` that `receive` has not returned yet.
  std::size_t capacity = 0;
  std::size_t queued = 0;
  std::size_t queued_bytes = 0;
  std::uint64_t failed_sends = 0;
};

UdpSocket::UdpSocket(const link::Address& address) : state_(std::make_unique<State>()) {
  const Udp::endpoint endpoint = platform::to_endpoint(address);
  Udp::socket& socket = state_->socket;
  boost::system::error_code error;
  if (!socket.open(endpoint.protocol(), error) && address.is_v6) {
    socket.set_option(asio::ip::v6_only(false));
  }
  if (error || socket.bind(endpoint, error)) {
    throw std::system_error(error.value(), std::generic_category());
  }
  socket.set_option(Udp::socket::send_buffer_size(wanted_buffer_bytes));
  socket.set_option(Udp::socket::receive_buffer_size(wanted_buffer_bytes));
  Udp::socket::receive_buffer_size granted;
  socket.get_option(granted);
  state_->capacity = granted.value() / buffer_bytes_per_datagram;
  ControlMessages::request(socket.native_handle(), address.is_v6,
                           endpoint.address().is_unspecified());
}

UdpSocket::~UdpSocket() = default;

link::Address UdpSocket::address() const {
  return platform::to_address(state_->socket.local_endpoint());
}

void UdpSocket::warn_if_buffer_is_small() const {
  Udp::socket::receive_buffer_size granted;
  state_->socket.get_option(granted);
  if (granted.value() >= wanted_buffer_bytes) return;
  spdlog::warn(
      "the kernel limits the UDP receive buffer to {} KiB, so hundreds of players would lose "
      "inputs; on the host, run: sysctl -w net.core.rmem_max={} net.core.wmem_max={}",
      granted.value() / 1024, wanted_buffer_bytes, wanted_buffer_bytes);
}

std::size_t UdpSocket::capacity() const { return state_->capacity; }

UdpSocket::Arrivals UdpSocket::receive(WallTime until) {
  std::span<const Arrival>& waiting = state_->waiting;
  const bool reads = waiting.empty();
  if (reads) read_batch();
  const bool has_all = reads && waiting.size() < batch_size;
  const auto later =
      std::ranges::find_if(waiting, [until](const Arrival& one) { return one.time > until; });
  const std::span<const Arrival> due(waiting.begin(), later);
  waiting = {later, waiting.end()};
  return {due, has_all || !waiting.empty(), due.size() == batch_size};
}

void UdpSocket::read_batch() {
  DatagramBatch& in = state_->in;
  for (mmsghdr& header : in.headers) header.msg_hdr.msg_controllen = sizeof(ControlMessages);
  const int result = recvmmsg(state_->socket.native_handle(), in.headers.data(), batch_size,
                              MSG_DONTWAIT, nullptr);
  const auto count = static_cast<std::size_t>(std::max(result, 0));
  for (std::size_t at = 0; at < count; ++at) {
    const auto [time, local] = ControlMessages::read(in.headers[at].msg_hdr);
    state_->arrivals[at] = {
        .route = {platform::to_address(in.peers[at]), local},
        .datagram = link::Bytes(in.bytes).subspan(at * slot_bytes, in.headers[at].msg_len),
        .time = time};
  }
  state_->waiting = std::span(state_->arrivals).first(count);
}

void UdpSocket::send_from(const link::Address& local, const link::Address& to,
                          link::Bytes datagram) {
  assert(datagram.size() <= slot_bytes);
  DatagramBatch& out = state_->out;
  const std::size_t at = state_->queued++;
  // Packed end to end, so that small datagrams touch little memory.
  std::uint8_t* place = &out.bytes[state_->queued_bytes];
  state_->queued_bytes += datagram.size();
  std::ranges::copy(datagram, place);
  out.vectors[at].iov_base = place;
  out.vectors[at].iov_len = datagram.size();
  out.peers[at] = platform::to_endpoint(to);
  out.headers[at].msg_hdr.msg_namelen = static_cast<socklen_t>(out.peers[at].size());
  out.controls[at].set_source(out.headers[at].msg_hdr, local);
  if (state_->queued == batch_size) flush();
}

void UdpSocket::flush() {
  const auto queued = static_cast<unsigned>(std::exchange(state_->queued, 0));
  state_->queued_bytes = 0;
  for (unsigned done = 0; done < queued;) {
    const int sent = sendmmsg(state_->socket.native_handle(), &state_->out.headers[done],
                              queued - done, MSG_DONTWAIT);
    // An error is the first datagram's alone. The others are for other clients and still go.
    if (sent <= 0) ++state_->failed_sends;
    done += static_cast<unsigned>(std::max(sent, 1));
  }
}

void UdpSocket::add_to(Report& report) const {
  link::Traffic& traffic = report.traffic;
  std::array<std::uint32_t, SK_MEMINFO_VARS> memory{};
  socklen_t size = sizeof memory;
  if (getsockopt(state_->socket.native_handle(), SOL_SOCKET, SO_MEMINFO, &memory, &size) == 0) {
    traffic.drop(link::Drop::receive_buffer_full, memory[SK_MEMINFO_DROPS]);
  }
  traffic.drop(link::Drop::send_failed, state_->failed_sends);
}

}  // namespace volley::host
