#include "client_stub/cli/watch.hpp"

#include <iostream>

#include <fmt/format.h>

#include "client_stub/cli/arena_picture.hpp"
#include "client_stub/cli/pool_table.hpp"
#include "protocol/link/ticket.hpp"

namespace volley::client {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds refresh_interval{200};
constexpr milliseconds frame_interval{45};
constexpr milliseconds print_interval{2000};

}  // namespace

Watch::Watch(const Url& server)
    : http_(server), footer_("Ctrl-C stops.  http://" + server.authority() + "/metrics  ") {
  if (is_terminal(Stream::output)) screen_.emplace();
}

void Watch::update(const Swarm& swarm, link::Time now) {
  http_.poll();
  const Session* session = swarm.first_playing();
  if (session == nullptr) return;
  const Client& client = *session->client();
  const Replica& replica = *client.replica();
  note_news(*session, replica);
  refresh_table(replica, now);
  if (table_.empty() || now < next_frame_) return;

  const std::string title = fmt::format("{} in {}: {}\n", replica.game().game, replica.game().room,
                                        status_line(swarm.summary(now)));
  if (!screen_) {
    next_frame_ = now + print_interval;
    std::cout << title << table_ << '\n' << std::flush;
    return;
  }
  next_frame_ = now + frame_interval;
  TerminalSize space = terminal_size();
  const auto text_rows = static_cast<int>(std::ranges::count(table_, '\n')) + 2;
  space.rows = std::max(space.rows - text_rows, space.rows / 2);
  FullScreen::show(title + arena_picture(replica, client.local_player()->screen(), space) + table_ +
                   footer_ + news_);
}

void Watch::refresh_table(const Replica& replica, link::Time now) {
  if (asking_ || now < next_refresh_) return;
  asking_ = true;
  next_refresh_ = now + refresh_interval;
  http_.send({.path = "/v1/stats"}, [this, room = replica.game().room](const HttpResult& result) {
    asking_ = false;
    table_ = result.ok() ? pool_table(result.body, room) : describe_failure(result) + "\n";
  });
}

void Watch::note_news(const Session& session, const Replica& replica) {
  const auto name_of = [&](Seat seat) {
    return in_seat_colour(seat, replica.players()[seat].name);
  };
  for (const Message& message : session.messages()) {
    const bool is_news = message.kind == Message::Kind::result ||
                         (message.kind == Message::Kind::game && message.name == "say");
    if (is_news && link::is_label(message.value)) news_ = message.value;
  }
  for (const Event& event : session.events()) {
    // The event may belong to a level that is not shown yet and has more seats.
    const bool is_shown = std::max(event.seat, event.by.seat.value_or(0)) < replica.game().seats;
    if (event.kind != Event::Kind::killed || !is_shown) continue;
    const std::string other = event.by_enemy ? "an enemy" : "a stray bullet";
    news_ = fmt::format("{} killed {}", event.by.seat ? name_of(*event.by.seat) : other,
                        name_of(event.seat));
  }
}

}  // namespace volley::client
