// The messages and values of a room's rules, waiting their turn to go to the clients.
#pragma once

#include <deque>

#include "server/script/rules_output.hpp"
#include "server/sim/tick_input.hpp"

namespace volley::host {

class MessageQueue {
 public:
  static constexpr int max_messages_per_tick = 1024;
  /// More are held back while every client has this much to acknowledge.
  static constexpr std::size_t client_backlog_bytes = 128 << 10;
  /// Past this, messages go out regardless, and clients that cannot keep up are disconnected.
  static constexpr std::size_t max_waiting_bytes = 4 << 20;

  struct Entry {
    script::RulesOutput::Message message;
    sim::SessionId session = 0;  // Who had the seat that it is for, which may since have changed.
  };

  void push(Entry entry) {
    waiting_bytes_ += entry.message.bytes();
    entries_.push_back(std::move(entry));
  }

  /// Calls `send(entry)` for those whose turn it is in this tick. `least_backlog` is how many bytes
  /// the client that is least behind has yet to acknowledge.
  template <class Send>
  void release(std::size_t least_backlog, Send send) {
    for (int sent = 0; !entries_.empty(); ++sent) {
      const bool has_room = sent < max_messages_per_tick && least_backlog < client_backlog_bytes;
      if (!has_room && waiting_bytes_ <= max_waiting_bytes) return;
      send(entries_.front());
      least_backlog += entries_.front().message.bytes();
      waiting_bytes_ -= entries_.front().message.bytes();
      entries_.pop_front();
    }
  }

  [[nodiscard]] bool empty() const { return entries_.empty(); }

 private:
  std::deque<Entry> entries_;
  std::size_t waiting_bytes_ = 0;
};

}  // namespace volley::host
