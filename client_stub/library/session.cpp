#include "client_stub/library/session.hpp"

namespace volley::client {
namespace {

using namespace std::chrono_literals;

// Reconnects well before the link times out, since a socket whose address has changed never
// receives again.
constexpr link::Duration suspicious_silence = 1500ms;
constexpr link::Duration retry_interval = 500ms;
// The server's grace period starts only once its own timeout has run out.
constexpr link::Duration server_timeout = 5s;
// So that a flood cannot keep `poll` from returning.
constexpr int max_datagrams_per_poll = 1024;

Failure failure_of(Ending ending) { return {ending, std::string(describe(ending))}; }

Failure failure_of(Ending ending, const Client& client) {
  const std::string& reason = client.farewell_reason();
  return reason.empty() ? failure_of(ending) : Failure{ending, reason};
}

}  // namespace

struct Session::Connection : link::DatagramSink {
  Connection(std::unique_ptr<Socket> opened, link::ConnectToken token, Caller caller,
             link::Time started)
      : socket(std::move(opened)),
        now(started),
        attempt(caller.attempt),
        client(std::move(token), *this, started, caller) {}

  void send(const link::Address& to, link::Bytes datagram) override {
    socket->send(to, datagram, now);
  }

  std::unique_ptr<Socket> socket;
  link::Time now;
  std::uint32_t attempt;
  Client client;
};

Session::Session(Network& network, TokenSource& tokens) : network_(network), tokens_(tokens) {}
Session::~Session() = default;

void Session::poll(link::Time now) {
  events_.clear();
  shot_events_.clear();
  hits_.clear();
  messages_.clear();
  if (current_) run(*current_, now);
  if (next_) {
    run(*next_, now);
    check_next(now);
  }
  if (current_ && !failure_) check_current(now);
  if (!failure_ && !next_) try_connect(now);
}

void Session::run(Connection& connection, link::Time now) {
  Client& client = connection.client;
  connection.now = now;
  for (int count = 0; count < max_datagrams_per_poll; ++count) {
    const auto arrival = connection.socket->receive(now);
    if (!arrival) break;
    client.receive(arrival->from, arrival->datagram, now);
  }
  client.update(now);
  events_.insert(events_.end(), client.events().begin(), client.events().end());
  shot_events_.insert(shot_events_.end(), client.shot_events().begin(), client.shot_events().end());
  hits_.insert(hits_.end(), client.hits().begin(), client.hits().end());
  messages_.insert(messages_.end(), client.messages().begin(), client.messages().end());
  if (!result_) result_ = client.result();
}

void Session::check_next(link::Time now) {
  if (const auto ending = next_->client.ending()) {
    Failure failure = failure_of(*ending, next_->client);
    failure.server = std::exchange(next_, nullptr)->client.server();
    fail_attempt(std::move(failure), now);
  } else if (next_->client.playing()) {
    if (current_) {
      current_->client.abandon();
      run(*current_, now);
      ++reconnections_;
      events_.push_back(
          {Event::Kind::level, next_->client.local_player()->prediction().confirmed_tick()});
    }
    current_ = std::move(next_);
    give_up_at_.reset();
    next_request_ = now + retry_interval;
  }
}

void Session::check_current(link::Time now) {
  const Client& client = current_->client;
  const std::optional<Ending> ending = client.ending();
  const Definitions& game = client.replica()->game();
  if (!ending && (game.grace_ticks <= 0 || now - client.last_heard() < suspicious_silence)) {
    give_up_at_.reset();
    return;
  }
  // `replaced` may have been caused by this session's own later attempt. If another client caused
  // it, the next attempt is told so.
  const bool has_tried_since = caller_.attempt > current_->attempt + 1;
  const bool may_return =
      !ending || is_recoverable(*ending) || (ending == Ending::replaced && has_tried_since);
  give_up_at_ = give_up_at_.value_or(now + server_timeout +
                                     link::Duration(1s) / game.tick_rate * game.grace_ticks);
  if (!may_return || game.grace_ticks <= 0 || (now >= *give_up_at_ && !next_)) {
    next_.reset();
    current_->client.abandon();
    failure_ = failure_of(ending.value_or(Ending::timed_out), client);
  }
}

void Session::try_connect(link::Time now) {
  const bool wants_token = !current_ || give_up_at_;
  if (wants_token && !awaits_token_ && now >= next_request_) {
    tokens_.request();
    awaits_token_ = true;
  }
  std::optional<TokenSource::Answer> answer = awaits_token_ ? tokens_.poll() : std::nullopt;
  if (!answer) return;
  awaits_token_ = false;
  if (!wants_token) return;

  auto* token = std::get_if<link::ConnectToken>(&*answer);
  if (token == nullptr) {
    fail_attempt(std::get<Failure>(std::move(*answer)), now);
    return;
  }
  Network::Opened opened = network_.open(token->terms.servers);
  auto* socket = std::get_if<std::unique_ptr<Socket>>(&opened);
  if (socket == nullptr) {
    fail_attempt(std::get<Failure>(std::move(opened)), now);
    return;
  }
  next_ = std::make_unique<Connection>(std::move(*socket), std::move(*token), caller_, now);
  next_->client.set_intent(intent_);
  if (watches_pool_) next_->client.watch_pool(true);
  if (watches_hits_) next_->client.watch_hits(true);
  if (followed_) next_->client.follow(followed_);
  ++caller_.attempt;
  run(*next_, now);
}

void Session::fail_attempt(Failure failure, link::Time now) {
  next_request_ = now + retry_interval;
  // The old connection may have recovered meanwhile.
  if (current_ && (is_recoverable(failure.ending) || !give_up_at_)) return;
  if (current_) current_->client.abandon();
  if (!failure_) failure_ = std::move(failure);
}

void Session::set_intent(const Intent& intent) {
  intent_ = intent;
  for (Connection* connection : {current_.get(), next_.get()}) {
    if (connection != nullptr) connection->client.set_intent(intent);
  }
}

bool Session::send(std::string_view name, std::string_view json) {
  return state() == State::playing && current_->client.send(name, json);
}

void Session::watch_pool(bool on) {
  if (std::exchange(watches_pool_, on) == on) return;
  for (Connection* connection : {current_.get(), next_.get()}) {
    if (connection != nullptr) connection->client.watch_pool(on);
  }
}

void Session::follow(std::optional<Seat> seat) {
  if (std::exchange(followed_, seat) == seat) return;
  for (Connection* connection : {current_.get(), next_.get()}) {
    if (connection != nullptr) connection->client.follow(seat);
  }
}

void Session::leave(link::Time now) {
  for (Connection* connection : {current_.get(), next_.get()}) {
    if (connection != nullptr) connection->client.leave(now);
  }
  if (!failure_) failure_ = failure_of(Ending::left);
}

Session::State Session::state() const {
  if (failure_) return State::ended;
  if (!current_) return State::connecting;
  return give_up_at_ ? State::reconnecting : State::playing;
}

const Client* Session::client() const { return current_ ? &current_->client : nullptr; }

}  // namespace volley::client
