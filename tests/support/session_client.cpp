#include "tests/support/session_client.hpp"

namespace volley::test {

class SessionClient::Port : public client::Socket {
 public:
  explicit Port(SessionClient& session_client)
      : session_client_(session_client), index_(session_client.sockets_opened()) {
    session_client.inboxes_.emplace_back();
  }

  void send(const link::Address& to, link::Bytes datagram, link::Time /*now*/) override {
    if (!session_client_.works(index_)) return;
    session_client_.network_.send({address_with_port(session_client_.first_port_ + index_),
                                   to,
                                   {datagram.begin(), datagram.end()}});
  }

  std::optional<Arrival> receive(link::Time /*now*/) override {
    std::deque<Datagram>& inbox = session_client_.inboxes_[index_];
    if (inbox.empty()) return std::nullopt;
    arrived_ = std::move(inbox.front());
    inbox.pop_front();
    return Arrival{arrived_.from, arrived_.bytes};
  }

 private:
  SessionClient& session_client_;
  int index_;
  Datagram arrived_;
};

bool SessionClient::deliver(const Datagram& datagram) {
  const int socket = datagram.to.port - first_port_;
  if (socket < 0 || socket >= sockets_opened()) return false;
  if (works(socket)) inboxes_[socket].push_back(datagram);
  return true;
}

void SessionClient::poll_session(link::Time now) {
  if (is_suspended) return;
  if (bot) session.set_intent(bot->intent(now));
  session.poll(now);
  std::ranges::copy(session.shot_events(), std::back_inserter(shots));
}

client::Network::Opened SessionClient::open(std::span<const link::Address> /*servers*/) {
  if (sockets_opened() == ports) return client::Failure{client::Ending::no_socket, "out of ports"};
  return std::make_unique<Port>(*this);
}

std::optional<client::TokenSource::Answer> SessionClient::poll() {
  if (is_cut_off) return client::Failure{client::Ending::join_unanswered};
  const host::JoinResult result = worker_.join(ticket_);
  if (const auto* admission = std::get_if<host::Admission>(&result))
    return link::read_token(admission->token).value();
  return client::Failure{client::Ending::room_full};
}

}  // namespace volley::test
