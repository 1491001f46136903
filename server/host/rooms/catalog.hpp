// The games that a server can run, by name. Only the main thread uses it.
#pragma once

#include <map>

#include "server/content/game.hpp"

namespace volley::host {

class Catalog {
 public:
  using GamePointer = std::shared_ptr<const content::Game>;

  /// `usual` is the game of a room that a join makes.
  explicit Catalog(GamePointer usual) : usual_name_(usual->name) { put(std::move(usual)); }

  /// Adds it, or replaces the one of its name. Rooms keep the game that they have.
  void put(GamePointer game) {
    const std::string& name = game->name;
    games_[name] = std::move(game);
  }

  /// The same for one that may have been renamed.
  void replace(const std::string& name, GamePointer game) {
    if (name == usual_name_) usual_name_ = game->name;
    games_.erase(name);
    put(std::move(game));
  }

  [[nodiscard]] const GamePointer& usual() const { return games_.at(usual_name_); }
  /// Null if there is none.
  [[nodiscard]] GamePointer find(const std::string& name) const {
    const auto found = games_.find(name);
    return found != games_.end() ? found->second : nullptr;
  }
  [[nodiscard]] const std::map<std::string, GamePointer>& games() const { return games_; }

  /// Why the workers, which keep the usual game's rates, cannot run this one. Nothing if they can.
  [[nodiscard]] std::optional<std::string> objection_to(const content::Game& game) const;

 private:
  std::string usual_name_;
  std::map<std::string, GamePointer> games_;
};

}  // namespace volley::host
