// Posts an outbox's files to the backend on a thread of its own, until each is taken or refused.
#pragma once

#include <thread>

#include "server/results/destination.hpp"
#include "server/results/outbox.hpp"

namespace volley::results {

class Sender {
 public:
  Sender(std::shared_ptr<Outbox> outbox, Destination destination);
  /// What is left stays in the outbox.
  ~Sender();
  Sender(const Sender&) = delete;
  Sender& operator=(const Sender&) = delete;

  /// For a drain: from now on, it waits a second at most before it tries again.
  void hurry();
  /// Gives a backend that answers up to a second to take the rest.
  void finish();
  void add_to(Figures& figures) const;

 private:
  class Loop;

  std::shared_ptr<Loop> loop_;  // Shared, since a thread stuck on the disk outlives the sender.
  std::thread thread_;
};

}  // namespace volley::results
