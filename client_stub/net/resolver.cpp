#include "client_stub/net/resolver.hpp"

#include <cstring>
#include <set>

#include "protocol/platform/address_text.hpp"
#include "protocol/platform/endpoint.hpp"
// After Asio, which must be the first to include Winsock.
#include <ares.h>

namespace volley::client {

class Resolver::Query {
 public:
  Query(const std::string& host, const std::string& name_servers, std::optional<Answer>& answer)
      : answer_(answer) {
    // Initialized once and never cleaned up, since neither call is safe while another thread has a
    // client.
    [[maybe_unused]] static const int started = ares_library_init(ARES_LIB_INIT_ALL);
    ares_options options{};
    options.timeout = 1000;
    options.tries = 2;
    options.sock_state_cb = note_socket;
    options.sock_state_cb_data = this;
    int status = ares_init_options(&channel_, &options,
                                   ARES_OPT_TIMEOUTMS | ARES_OPT_TRIES | ARES_OPT_SOCK_STATE_CB);
    if (status == ARES_SUCCESS && !name_servers.empty())
      status = ares_set_servers_ports_csv(channel_, name_servers.c_str());
    if (status != ARES_SUCCESS) {
      note_answer(this, status, 0, nullptr);
      return;
    }
    const ares_addrinfo_hints hints{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_STREAM};
    ares_getaddrinfo(channel_, host.c_str(), nullptr, &hints, note_answer, this);
  }

  ~Query() {
    if (channel_ != nullptr) ares_destroy(channel_);
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;

  // c-ares's sockets never block, so each is simply tried. That may close some, hence the copy.
  void poll() {
    for (const ares_socket_t socket : std::set(sockets_)) ares_process_fd(channel_, socket, socket);
    ares_process_fd(channel_, ARES_SOCKET_BAD, ARES_SOCKET_BAD);
  }

 private:
  static void note_socket(void* query, ares_socket_t socket, int is_read, int is_written) {
    std::set<ares_socket_t>& sockets = static_cast<Query*>(query)->sockets_;
    sockets.erase(socket);
    if (is_read != 0 || is_written != 0) sockets.insert(socket);
  }

  static void note_answer(void* query, int status, int /*timeouts*/, ares_addrinfo* found) {
    Answer& answer = static_cast<Query*>(query)->answer_.emplace();
    for (const auto* node = found != nullptr ? found->nodes : nullptr; node != nullptr;
         node = node->ai_next) {
      boost::asio::ip::udp::endpoint endpoint;
      std::memcpy(endpoint.data(), node->ai_addr, node->ai_addrlen);
      answer.addresses.push_back(platform::to_address(endpoint));
    }
    if (found != nullptr) ares_freeaddrinfo(found);
    if (answer.addresses.empty())
      answer.failure = ares_strerror(status == ARES_SUCCESS ? ARES_ENODATA : status);
  }

  std::optional<Answer>& answer_;
  std::set<ares_socket_t> sockets_;
  ares_channel channel_ = nullptr;
};

Resolver::Resolver(const std::string& host, const std::string& name_servers) {
  if (const auto address = platform::parse_ip(host)) {
    answer_ = {.addresses = {*address}};
  } else {
    query_ = std::make_unique<Query>(host, name_servers, answer_);
  }
}

Resolver::~Resolver() = default;

const std::optional<Resolver::Answer>& Resolver::poll() {
  if (!answer_) query_->poll();
  return answer_;
}

}  // namespace volley::client
