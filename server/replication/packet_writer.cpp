#include "server/replication/packet_writer.hpp"

#include "protocol/wire/packets.hpp"
#include "server/replication/records.hpp"

namespace volley::replication {
namespace {

// A client with this many datagrams unanswered gets no extra ones: it is not keeping up.
constexpr std::size_t max_unsettled_for_extras = 128;

static_assert(max_snapshot_datagrams <= link::Acks::max_burst);
static_assert(link::Acks::max_unsettled + link::Acks::max_burst <= UINT8_MAX);

bool has_more_for(const Subscriber& subscriber, const link::Channel& channel) {
  const link::Backlog& backlog = subscriber.backlog;
  return (backlog.owes() && backlog.can_carry_more()) || channel.outgoing.has_chunk();
}

wire::Catalogue catalogue_of(const sim::Game& game) {
  wire::Catalogue catalogue{
      .arena = game.arena,
      .seats = game.max_players,
      .entity_kinds = static_cast<int>(game.enemies.size() + game.pickups.size())};
  for (const sim::BulletKind& kind : game.bullets) catalogue.bullets.push_back(kind.ballistics);
  return catalogue;
}

}  // namespace

PacketWriter::PacketWriter(const sim::Game& game)
    : codec_(catalogue_of(game)), builder_(2 * link::max_payload_size) {}

void PacketWriter::compose(const sim::World& world, const Journal& journal) {
  world_ = &world;
  journal_ = &journal;
  shared_count_ = 0;
  shared_draft_.begin(codec_, world.tick);
  for (const auto& player : world.seats) {
    if (player) shared_draft_.add(pose_of(*player));  // A full room's poses fit one datagram.
  }

  FactNumber next = journal.first_fresh();
  for (const Record& record : journal.fresh()) {
    if (!add(shared_draft_, record, true)) {
      if (shared_count_ + 1 == max_shared_datagrams) break;
      close_shared(next);
      shared_draft_.begin(codec_, world.tick);
      add(shared_draft_, record, true);
    }
    ++next;
  }
  close_shared(next);
  deferred_ = {next, journal.first_fresh() + journal.fresh().size()};
}

void PacketWriter::close_shared(FactNumber end) {
  const FactNumber begin =
      shared_count_ == 0 ? journal_->first_fresh() : shared_[shared_count_ - 1].facts.end;
  Encoded& out = shared_[shared_count_++];
  encode(shared_draft_, out);
  out.facts = {begin, end};
}

bool PacketWriter::add(wire::Draft& draft, const Record& record, bool is_fresh) const {
  const auto* launch = is_fresh ? std::get_if<Launch>(&record) : nullptr;
  const sim::Player* shooter =
      launch != nullptr && launch->seat != no_seat ? world_->player(launch->seat) : nullptr;
  if (shooter == nullptr)
    return std::visit([&draft](const auto& one) { return draft.add(one); }, record);
  const wire::Pose pose = pose_of(*shooter);
  return draft.add(*launch, &pose);
}

PacketWriter::Payloads PacketWriter::snapshot(Subscriber& subscriber, link::Channel& channel,
                                              link::Time now) {
  link::Backlog& backlog = subscriber.backlog;
  channel.settle(&backlog);
  backlog.owe(deferred_);

  Payloads payloads;
  for (bool is_last = false; !is_last;) {
    const std::size_t index = payloads.size();
    const bool is_shared = index < shared_count_;
    const bool news_is_out = index + 1 >= shared_count_;
    if (is_shared) backlog.carry(channel.acks.next_sequence(), shared_[index].facts);

    Encoded* datagram = is_shared ? &shared_[index] : nullptr;
    if (!is_shared || (news_is_out && has_more_for(subscriber, channel))) {
      // The last shared datagram is topped up first, since a second one costs far more.
      if (is_shared) {
        own_draft_ = shared_draft_;
      } else {
        own_draft_.begin(codec_, world_->tick);
      }
      add_owed(subscriber, channel);
      datagram = &own_[index];
      encode(own_draft_, *datagram);
    }

    const link::AckHeader header = channel.acks.send(now);
    is_last =
        news_is_out && (!has_more_for(subscriber, channel) || index + 1 == max_snapshot_datagrams ||
                        channel.acks.unsettled() >= max_unsettled_for_extras);
    // With nothing owed, all that the client may lack is in the datagrams still unsettled.
    const std::size_t completes = is_last && !backlog.owes() ? channel.acks.unsettled() : 0;
    wire::stamp(datagram->payload, header, static_cast<std::uint8_t>(completes));
    payloads.push_back(datagram->payload);
    stats_.payload_bytes += datagram->payload.size();
  }
  ++stats_.snapshots;
  stats_.datagrams += payloads.size();
  stats_.deferred_records += deferred_.end - deferred_.begin;
  return payloads;
}

void PacketWriter::add_owed(Subscriber& subscriber, link::Channel& channel) {
  const link::Sequence sequence = channel.acks.next_sequence();
  own_draft_.add_chunk(channel.outgoing, sequence);

  link::Backlog& backlog = subscriber.backlog;
  for (bool full = false; !full && backlog.owes() && backlog.can_carry_more();) {
    link::Span paid = backlog.first_owed();
    for (const Journal::Fact& fact : journal_->facts_in(paid)) {
      const auto record = journal_->recall(fact, *world_, subscriber.past_until);
      if (!record) continue;
      full = !add(own_draft_, *record, false);
      if (full) {
        paid.end = fact.number;
        break;
      }
      ++stats_.catch_up_records;
    }
    backlog.pay(paid.end);
    backlog.carry(sequence, paid);
  }
}

link::Bytes PacketWriter::plain(link::Channel& channel, fb::Farewell farewell, link::Time now) {
  channel.settle();
  own_draft_.begin();
  if (farewell == fb::Farewell::None) {
    own_draft_.add_chunk(channel.outgoing, channel.acks.next_sequence());
  } else {
    own_draft_.set_farewell(farewell);
  }
  const std::span<std::uint8_t> payload = own_draft_.write(builder_);
  wire::stamp(payload, channel.acks.send(now), 0);
  return payload;
}

void PacketWriter::encode(const wire::Draft& draft, Encoded& out) {
  const link::Bytes written = draft.write(builder_);
  out.payload = {out.buffer.data(), written.size()};
  std::ranges::copy(written, out.payload.begin());
}

}  // namespace volley::replication
