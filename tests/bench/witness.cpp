// Plays as one of a workload's bots. When it is told to stop, it first holds its replica to the
// server's own picture of the same tick, and exits with 3 if they differ. With 4,096 bullets or
// more that picture is a sample, so it shows what the replica lacks but not what it has too many.
#include <csignal>
#include <iostream>
#include <map>
#include <thread>

#include <boost/json.hpp>

#include "client_stub/library/bot.hpp"
#include "client_stub/library/hunter.hpp"
#include "client_stub/library/poor_network.hpp"
#include "client_stub/library/session.hpp"
#include "client_stub/net/join.hpp"
#include "client_stub/net/udp_network.hpp"

namespace volley::bench {
namespace {

using namespace std::chrono_literals;
using Clock = link::Time::clock;

volatile std::sig_atomic_t is_told_to_stop = 0;

struct Mark {
  Vec position;
  Seat seat = 0;
  Fixed slack;  // Only in a replica's.
};

struct Picture {
  std::vector<Mark> players;
  std::vector<Mark> bullets;
  std::vector<Mark> enemies;
  std::optional<Box> view;   // Only in a replica's.
  bool is_a_sample = false;  // Only in the server's, of a room with very many bullets.
};

// The server's picture is in whole units.
constexpr Fixed rounding = Fixed::units(1);

Picture picture_of(const client::Replica& replica) {
  const client::Definitions& game = replica.game();
  Picture picture;
  for (const client::Player& player : replica.players()) {
    if (replica.sees(player) && player.vitals.health > 0)
      picture.players.push_back({player.pose.position, player.pose.seat, rounding});
  }
  replica.for_each_bullet([&](const client::Bullet& bullet) {
    const bool is_exact = is_closed_form(bullet.motion->movement);
    picture.bullets.push_back(
        {bullet.position, bullet.seat, is_exact ? rounding : rounding + game.tolerance});
  });
  replica.for_each_entity([&](const client::Entity& entity) {
    if (game.entity_kinds[entity.kind].category == client::EntityKind::Category::enemy)
      picture.enemies.push_back({entity.position, 0, rounding + game.tolerance});
  });
  if (game.view) {
    const Vec centre = replica.players()[game.own_seat].pose.position;
    picture.view =
        Box::around(centre - *game.view / 2, centre + *game.view / 2).grown(Fixed{} - rounding);
  }
  return picture;
}

Picture picture_of(const boost::json::value& answer) {
  const auto marks_in = [&](const char* name) {
    std::vector<Mark> marks;
    for (const boost::json::value& row : answer.at(name).as_array()) {
      const auto [x, y, radius, seat, aim] = value_to<std::array<int, 5>>(row);
      marks.push_back({Vec::units(x, y), static_cast<Seat>(seat)});
    }
    return marks;
  };
  Picture picture{marks_in("players"), marks_in("bullets"), marks_in("enemies")};
  for (Mark& enemy : picture.enemies) enemy.seat = 0;
  picture.is_a_sample = picture.bullets.size() < value_to<std::size_t>(answer.at("bullet_count"));
  return picture;
}

bool are_same(const Mark& a, const Mark& b) {
  return a.seat == b.seat && is_within(a.position - b.position, a.slack + b.slack);
}

// How many of `these` that are in the box are not among `those`.
std::ptrdiff_t count_missing(const std::vector<Mark>& these, const std::vector<Mark>& those,
                             const std::optional<Box>& box = {}) {
  return std::ranges::count_if(these, [&](const Mark& one) {
    return (!box || box->holds(one.position)) &&
           std::ranges::none_of(those, [&](const Mark& other) { return are_same(one, other); });
  });
}

// Nothing if there is no bullet to compare.
std::optional<bool> report_on(const Picture& server, const Picture& replica) {
  if (count_missing(server.bullets, {}, replica.view) == 0) return std::nullopt;
  const std::ptrdiff_t lacked = count_missing(server.players, replica.players, replica.view) +
                                count_missing(server.bullets, replica.bullets, replica.view) +
                                count_missing(server.enemies, replica.enemies, replica.view);
  const std::ptrdiff_t wrong =
      count_missing(replica.players, server.players) +
      count_missing(replica.enemies, server.enemies) +
      (server.is_a_sample ? 0 : count_missing(replica.bullets, server.bullets));
  if (lacked + wrong == 0) return true;
  std::cerr << "the replica has " << replica.players.size() << " players, "
            << replica.enemies.size() << " enemies and " << replica.bullets.size()
            << " bullets; it lacks " << lacked << ", and " << wrong << " are wrong\n";
  return false;
}

class Witness {
 public:
  Witness(const client::Url& server, const std::string& room, double loss, bool hunts)
      : room_(room),
        hunts_(hunts),
        network_(real_network_, {.loss = loss}),
        http_(server),
        tokens_(http_, {.room = room, .name = "witness"}) {}

  /// Whether the replica is right.
  bool run(link::Duration longest) {
    for (const link::Time end = now_ + longest; is_told_to_stop == 0 && now_ < end;) play();
    // A picture is of no use if the replica was not complete at its tick, so it may take a few.
    for (const link::Time end = now_ + 10s; !verdict_ && now_ < end; look()) play();
    session_.leave(now_);
    if (!verdict_) throw std::runtime_error("no picture had bullets and was of a complete tick");
    return *verdict_;
  }

 private:
  void play() {
    now_ = std::max(now_ + link::Duration(1s) / 60, Clock::now());
    std::this_thread::sleep_until(now_);
    if (hunts_) {
      hunter_.play(session_);
    } else {
      session_.set_intent(bot_.intent(now_));
    }
    session_.poll(Clock::now());
    if (const auto& failure = session_.failure()) throw std::runtime_error(failure->message);
  }

  void look() {
    http_.poll();
    const client::Replica* replica =
        session_.client() != nullptr ? session_.client()->replica() : nullptr;
    const std::optional<Tick> tick = replica != nullptr ? replica->tick() : std::nullopt;
    if (!tick) return;
    if (replica->complete_tick() == tick) seen_[tick->value] = picture_of(*replica);

    if (answer_) {
      const auto seen = seen_.find(value_to<std::uint32_t>(answer_->at("tick")));
      if (seen != seen_.end()) verdict_ = report_on(picture_of(*answer_), seen->second);
    }
    if (now_ < next_question_) return;
    next_question_ = now_ + 500ms;
    http_.send({.path = "/v1/picture?room=" + room_}, [this](const client::HttpResult& result) {
      if (result.ok()) answer_ = boost::json::parse(result.body);
    });
  }

  std::string room_;
  bool hunts_;
  link::Time now_ = Clock::now();
  client::UdpNetwork real_network_;
  client::PoorNetwork network_;
  client::HttpClient http_;
  client::JoinUrl tokens_;
  client::Session session_{network_, tokens_};
  client::Bot bot_{UINT16_MAX, now_};
  client::Hunter hunter_{UINT16_MAX};
  link::Time next_question_;
  std::map<std::uint32_t, Picture> seen_;  // By tick.
  std::optional<boost::json::value> answer_;
  std::optional<bool> verdict_;
};

}  // namespace
}  // namespace volley::bench

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto server = words.size() == 5 ? volley::client::Url::parse(words[0]) : std::nullopt;
  if (!server) {
    std::cerr << "usage: witness SERVER ROOM STYLE LOSS_PERCENT MOST_SECONDS\n";
    return 2;
  }
  std::signal(SIGTERM, [](int /*signal*/) { volley::bench::is_told_to_stop = 1; });
  volley::bench::Witness witness(*server, words[1], std::stod(words[3]) / 100, words[2] == "hunt");
  return witness.run(std::chrono::seconds(std::stoi(words[4]))) ? 0 : 3;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
