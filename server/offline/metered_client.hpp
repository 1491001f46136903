// A hunting player who is sent real snapshots and messages, to count their bytes. Its link loses
// nothing and has no delay.
#pragma once

#include "server/offline/local_room.hpp"

namespace volley::offline {

class MeteredClient {
 public:
  /// Takes a seat. The room must have one free, and outlive the client.
  MeteredClient(LocalRoom& local, const std::string& name, const std::string& profile = {});
  ~MeteredClient();
  MeteredClient(const MeteredClient&) = delete;
  MeteredClient& operator=(const MeteredClient&) = delete;

  /// Call after each tick. Returns the payload bytes of that tick's snapshot, if it has one.
  std::size_t receive();
  /// How many records have had to wait for its budget.
  [[nodiscard]] std::uint64_t deferred_records() const { return writer_->stats().deferred_records; }

 private:
  void load_level();
  void acknowledge_all();

  LocalRoom& local_;
  std::unique_ptr<replication::PacketWriter> writer_ =
      std::make_unique<replication::PacketWriter>();
  host::Peer peer_;
  std::uint16_t sequence_ = 0;
  int snapshot_credit_ = 0;
};

}  // namespace volley::offline
