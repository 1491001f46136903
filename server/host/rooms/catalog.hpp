// The games that a server can run, by name. Only the main thread uses it.
#pragma once

#include <map>

#include "server/content/game.hpp"

namespace volley::host {

class Catalog {
 public:
  using GamePointer = std::shared_ptr<const content::Game>;

  /// `game` becomes the default: the game of a room that a join makes.
  explicit Catalog(GamePointer game) : default_name_(game->name) { put(std::move(game)); }

  /// Adds a game, or replaces the one with its name. Rooms keep the game that they have.
  void put(GamePointer game) {
    const std::string& name = game->name;
    games_[name] = std::move(game);
  }

  /// Replaces the game called `name` with one whose name may differ.
  void replace(const std::string& name, GamePointer game) {
    if (name == default_name_) default_name_ = game->name;
    games_.erase(name);
    put(std::move(game));
  }

  [[nodiscard]] const GamePointer& default_game() const { return games_.at(default_name_); }
  /// Returns the game of that name, or null.
  [[nodiscard]] GamePointer find(const std::string& name) const {
    const auto found = games_.find(name);
    return found != games_.end() ? found->second : nullptr;
  }
  [[nodiscard]] const std::map<std::string, GamePointer>& games() const { return games_; }

  /// Workers run at the default game's tick and snapshot rates. Returns an error message if this
  /// game's rates differ, or else nullopt.
  [[nodiscard]] std::optional<std::string> rate_mismatch(const content::Game& game) const;

  /// By game: why its last reload failed. A reload that works removes the entry.
  std::map<std::string, std::string> reload_failures;

 private:
  std::string default_name_;
  std::map<std::string, GamePointer> games_;
};

}  // namespace volley::host
