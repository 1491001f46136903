// Connect tokens that the program fetches in its own way, such as from its backend.
#pragma once

#include <utility>

#include "client_stub/library/network.hpp"

namespace volley::client {

class GivenTokens : public TokenSource {
 public:
  GivenTokens() = default;
  explicit GivenTokens(link::ConnectToken first) : answer_(std::move(first)) {}

  /// Whether the session is waiting for `give`.
  [[nodiscard]] bool is_wanted() const { return is_requested_ && !answer_; }
  /// Supplies a token for the same room and player as the first, or the reason why there is none.
  void give(Answer answer) { answer_ = std::move(answer); }

  void request() override { is_requested_ = true; }
  [[nodiscard]] std::optional<Answer> poll() override {
    if (answer_) is_requested_ = false;
    return std::exchange(answer_, std::nullopt);
  }

 private:
  bool is_requested_ = false;
  std::optional<Answer> answer_;
};

}  // namespace volley::client
