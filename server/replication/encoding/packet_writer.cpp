#include "server/replication/encoding/packet_writer.hpp"

#include "protocol/wire/packets.hpp"

namespace volley::replication {
namespace {

static_assert(PacketWriter::Payloads::static_capacity <= link::Acks::max_burst);
static_assert(link::Acks::max_unsettled + link::Acks::max_burst <= UINT8_MAX);

// A header, and the largest record with a plan.
constexpr std::size_t least_later_datagram = 192;
constexpr auto no_item = std::numeric_limits<Prioritizer::Index>::max();

// Returns how much of `allowance` is sure to be left for records, if the first datagram has `used`
// bytes already.
std::size_t room_for_records(const SendList& send_list, std::size_t allowance, std::size_t used) {
  // Every kind of vector, and what may be left at the end when the next record is a large one.
  const std::size_t plain_vectors =
      13 + (send_list.has_hits ? 1 : 0) + (send_list.has_fields ? 3 : 0);
  const std::size_t vectors = send_list.form == wire::Form::compact ? 1 : plain_vectors;
  const std::size_t slack = vectors * wire::vector_overhead + send_list.largest_record();
  const std::size_t later_overhead = wire::PacketBuilder::overhead + slack + sizeof(fb::Shot);
  std::size_t room = 0;
  for (std::size_t count = 0, overhead = used + slack; count < PacketWriter::max_datagrams;
       ++count, overhead = later_overhead) {
    const std::size_t size = std::min(allowance, link::max_payload_size);
    allowance -= size;
    room += std::max(size, overhead) - overhead;
  }
  return room;
}

Prioritizer::Viewer viewer_of(const sim::World& world, const Subscriber& subscriber, double loss) {
  Prioritizer::Viewer viewer{.seat = subscriber.seat,
                             .kinematics = {.position = world.game.arena.size() / 2},
                             .tick_rate = world.game.tick_rate,
                             .loss = loss};
  if (const sim::Player* focus = player_in(world, subscriber.focus)) {
    viewer.kinematics = kinematics_of(world.entity_of(*focus));
    viewer.walking_speed = walking_speed_of(world, *focus);
  }
  return viewer;
}

}  // namespace

wire::GameLayout layout_of(const sim::Game& game, Fixed tolerance) {
  wire::GameLayout layout{.arena = game.arena,
                          .seats = game.max_players,
                          .weapons = game.weapons.size(),
                          .classes = game.class_count,
                          .teams = game.teams.size(),
                          .player_speed = game.player_kind().speed,
                          .tolerance = tolerance};
  for (const sim::EntityKind& kind : game.non_player_kinds())
    layout.entity_kinds.push_back({kind.speed, kind.full_health});
  for (const sim::BulletKind& kind : game.bullets) layout.bullets.push_back(kind.ballistics);
  return layout;
}

void PacketWriter::compose(const sim::World& world, const wire::Codec& codec) {
  codec_ = &codec;
  world_ = &world;
  is_prepared_ = false;
  chosen_.reserve(send_list_.items.capacity());
  prioritizer_.reserve(send_list_.items.capacity());
  lacked_.reserve(send_list_.items.capacity());
  if (send_list_.up_to_date.none()) return;

  wire::OwnShape shape;
  for (const auto& player : world.seats) {
    if (player) shape.widen_for(own_state_of(world, *player));
  }
  chosen_.clear();
  for (Prioritizer::Index at = 0; at < send_list_.items.size(); ++at) {
    if (send_list_.items[at].is_fresh) chosen_.push_back(at);
  }
  packet_.begin(*codec_, world.tick, send_list_.form, shape);
  encode(shared_, SIZE_MAX);
  // Each client's pose must be with its own state, which a full room's teleports can prevent.
  const std::size_t in_first = shared_.datagrams[0].items.end - send_list_.first_number;
  const bool splits_poses = in_first < send_list_.items.size() &&
                            std::holds_alternative<wire::Pose>(send_list_.items[in_first].record);
  if (shared_.items < chosen_.size() || splits_poses) send_list_.up_to_date.reset();
}

PacketWriter::Payloads PacketWriter::snapshot(Subscriber& subscriber, link::Channel& channel,
                                              std::optional<wire::InputReport> input,
                                              link::Time now) {
  const sim::Player* player = player_in(*world_, subscriber.seat);
  wire::Own own = player != nullptr ? own_state_of(*world_, *player) : wire::Own{};
  own.input = input;
  const std::size_t allowance = subscriber.budget.refill(channel.acks, now);
  const bool shares = send_list_.up_to_date[subscriber.seat] && shared_.bytes <= allowance &&
                      !channel.outgoing.has_chunk();

  const bool is_whole = shares || encode_for_client(subscriber, channel, own, allowance);

  Encoding& encoding = shares ? shared_ : per_client_;
  wire::stamp_own(encoding.datagrams[0].payload, own);
  Payloads payloads;
  for (const Datagram& datagram : std::span(encoding.datagrams).first(encoding.count)) {
    subscriber.backlog.carry(channel.acks.next_sequence(), datagram.items);
    const link::AckHeader header = channel.acks.send(now);
    // With nothing left out, all that the client may lack is in the datagrams still unsettled.
    const bool completes = is_whole && payloads.size() + 1 == encoding.count;
    wire::stamp(datagram.payload, header,
                static_cast<std::uint8_t>(completes ? channel.acks.unsettled() : 0));
    payloads.push_back(datagram.payload);
  }
  subscriber.budget.spend(encoding.bytes);
  ++stats_.snapshots;
  stats_.datagrams += encoding.count;
  stats_.payload_bytes += encoding.bytes;
  if (!shares) add_message_datagrams(subscriber.budget, channel, now, payloads);
  return payloads;
}

// Long messages get what the game has left of the budget, or a large one would take seconds.
void PacketWriter::add_message_datagrams(Budget& budget, link::Channel& channel, link::Time now,
                                         Payloads& payloads) {
  for (link::PayloadBuffer& buffer : message_datagrams_) {
    if (!channel.outgoing.has_chunk() || budget.left() < link::max_payload_size) return;
    packet_.begin();
    packet_.add_chunk(channel.outgoing, channel.acks.next_sequence());
    const link::Bytes written = packet_.write(builder_);
    const std::span payload = std::span(buffer).first(written.size());
    std::ranges::copy(written, payload.begin());
    wire::stamp(payload, channel.acks.send(now), 0);
    payloads.push_back(payload);
    budget.spend(payload.size());
    ++stats_.datagrams;
    stats_.payload_bytes += payload.size();
  }
}

void PacketWriter::prepare_for_clients() {
  lacked_.read(send_list_.lacking);
  for (std::size_t at = 0; at < send_list_.items.size(); ++at) {
    const Item& item = send_list_.items[at];
    // None of these is in the shared encoding. `note_left_out` takes back what is not sent.
    if (!item.is_fresh) stats_.catch_up_records += send_list_.lacking[at].count();
    const auto* pose = std::get_if<wire::Pose>(&item.record);
    if (pose != nullptr) pose_indices_[pose->seat] = static_cast<Prioritizer::Index>(at);
  }
}

bool PacketWriter::encode_for_client(Subscriber& subscriber, link::Channel& channel,
                                     const wire::Own& own, std::size_t allowance) {
  if (!std::exchange(is_prepared_, true)) prepare_for_clients();
  const Seat seat = subscriber.seat;
  const bool has_pose = player_in(*world_, seat) != nullptr;
  if (!has_pose) pose_indices_[seat] = no_item;
  wire::OwnShape shape;
  shape.widen_for(own);
  packet_.begin(*codec_, world_->tick, send_list_.form, shape);
  if (has_pose) packet_.add(send_list_.poses[seat]);
  // Long messages leave half of the rest for the game.
  packet_.add_chunk(channel.outgoing, channel.acks.next_sequence(),
                    (allowance + packet_.size()) / 2);

  chosen_.clear();
  lacked_.for_each(seat, [&](Prioritizer::Index at) {
    if (at != pose_indices_[seat]) chosen_.push_back(at);
  });
  const std::size_t lacked = chosen_.size();
  if (const std::size_t room =
          room_for_records(send_list_, allowance, packet_.size_with_any_field());
      !Prioritizer::fits(send_list_, chosen_, room)) {
    prioritizer_.choose(send_list_, viewer_of(*world_, subscriber, channel.acks.loss()), room,
                        subscriber.turn, chosen_);
  }

  encode(per_client_, allowance);
  if (per_client_.items == lacked) return true;
  note_left_out(subscriber);
  return false;
}

void PacketWriter::note_left_out(Subscriber& subscriber) {
  std::span sent = std::span(chosen_).first(per_client_.items);
  lacked_.for_each(subscriber.seat, [&](Prioritizer::Index at) {
    if (!sent.empty() && sent.front() == at) {
      sent = sent.subspan(1);
    } else if (at != pose_indices_[subscriber.seat]) {
      Item& item = send_list_.items[at];
      item.left_out.set(subscriber.seat);
      ++subscriber.deferred_records;
      ++stats_.deferred_records;
      stats_.catch_up_records -= item.is_fresh ? 0 : 1;
    }
  });
}

void PacketWriter::encode(Encoding& out, std::size_t allowance) {
  out.count = out.bytes = out.items = 0;
  ItemNumber first = send_list_.first_number;
  packet_.limit_to(allowance);
  for (const Prioritizer::Index at : chosen_) {
    const Item& item = send_list_.items[at];
    if (!packet_.add(item.record, item.plan)) {
      const bool can_afford_more = out.bytes + packet_.size() + least_later_datagram <= allowance;
      if (out.count + 1 == max_datagrams ||
          (!can_afford_more && send_list_.form == wire::Form::compact))
        break;
      close_datagram(out, {first, send_list_.first_number + at});
      first = send_list_.first_number + at;
      packet_.begin(*codec_, world_->tick, send_list_.form);
      packet_.add(item.record, item.plan);
      packet_.limit_to(allowance - std::min(allowance, out.bytes));
    }
    ++out.items;
  }
  close_datagram(out, {first, send_list_.first_number + send_list_.items.size()});
}

void PacketWriter::close_datagram(Encoding& out, link::Span items) {
  const link::Bytes written = packet_.write(builder_);
  Datagram& datagram = out.datagrams[out.count++];
  datagram.payload = {datagram.buffer.data(), written.size()};
  datagram.items = items;
  std::ranges::copy(written, datagram.payload.begin());
  out.bytes += written.size();
}

link::Bytes PacketWriter::plain(link::Channel& channel, fb::Farewell farewell, link::Time now,
                                std::string_view reason) {
  channel.settle();
  packet_.begin();
  if (farewell == fb::Farewell::None) {
    packet_.add_chunk(channel.outgoing, channel.acks.next_sequence());
  } else {
    packet_.set_farewell(farewell, reason);
  }
  const std::span<std::uint8_t> payload = packet_.write(builder_);
  wire::stamp(payload, channel.acks.send(now), 0);
  return payload;
}

}  // namespace volley::replication
