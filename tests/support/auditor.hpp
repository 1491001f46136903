// Compares each replica with the server's own record of the tick, whenever it claims to be
// complete.
#pragma once

#include "tests/support/match.hpp"

namespace volley::test {

class Auditor {
 public:
  struct Findings {
    std::map<const Match::Member*, int> audits;
    std::vector<std::string> mismatches;
    std::size_t most_bullets = 0;
    /// By kind: how often one was compared that had been launched before the client came.
    std::map<BulletKindIndex, int> joined_in_flight;
  };

  explicit Auditor(Match& match) {
    match.after_server_tick = [state = state_, &match] { state->record(match.world()); };
    match.after_client_receives = [state = state_](const Match::Member& member) {
      state->audit(member);
    };
  }

  [[nodiscard]] const Findings& findings() const { return state_->findings; }

 private:
  struct State {
    void record(const sim::World& world) {
      start = start.value_or(world.tick);
      history[world.tick] = picture_of(world);
      history.erase(world.tick - 400);
      findings.most_bullets = std::max(findings.most_bullets, history[world.tick].bullets.size());
    }

    void audit(const Match::Member& member) {
      if (!member.client.playing()) return;
      const client::Replica& replica = member.replica();
      const Tick tick = replica.tick().value();
      const Tick came = first_ticks.try_emplace(&member, tick).first->second;
      if (replica.complete_tick() != tick || !start || tick < *start) return;
      ++findings.audits[&member];
      const std::string difference = first_difference(history.at(tick), picture_of(replica));
      if (!difference.empty())
        findings.mismatches.push_back("tick " + std::to_string(tick.value) + ": " + difference);
      for (const Picture::Bullet& bullet : history.at(tick).bullets) {
        if (bullet.launched < came - 10) ++findings.joined_in_flight[bullet.kind];
      }
    }

    Findings findings;
    std::optional<Tick> start;  // Datagrams from before it may still be on their way.
    std::map<Tick, Picture> history;
    std::map<const Match::Member*, Tick> first_ticks;
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace volley::test
