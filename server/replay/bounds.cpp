#include "server/replay/bounds.hpp"

#include <fmt/format.h>

#include "protocol/link/ticket.hpp"
#include "server/content/text_file.hpp"

namespace volley::replay {
namespace {

constexpr std::ptrdiff_t max_folders_in_path = 32;

// Adds up a record's lists at each use, and refuses the record once they exceed its size. In a
// FlatBuffer many entries may point at the same bytes, so a small record could expand hugely.
class ExpandedSize {
 public:
  explicit ExpandedSize(const RecordReader& reader) : reader_(reader) {}

  template <class Item>
  void count(const flatbuffers::Vector<Item>* list) {
    if (list != nullptr) bytes_ += list->size() * sizeof(std::remove_pointer_t<Item>);
    if (bytes_ > reader_.record_bytes()) reader_.refuse("a record unfolds to more than its size");
  }

 private:
  const RecordReader& reader_;
  std::size_t bytes_ = 0;
};

void check_name(const flatbuffers::String& name, const RecordReader& reader) {
  if (name.size() > link::max_label_bytes)
    reader.refuse(fmt::format("a name in it is longer than {} bytes", link::max_label_bytes));
}

}  // namespace

void check_bounds(const stored::Header& header, const RecordReader& reader) {
  if (header.files()->size() > content::FileReader::max_files ||
      header.bullets()->size() > max_bullet_kinds || header.enemies()->size() > max_entity_kinds) {
    reader.refuse("its game has more files or kinds than a game may");
  }
  for (const auto* names : {header.bullets(), header.enemies()}) {
    for (const flatbuffers::String* name : *names) check_name(*name, reader);
  }
  ExpandedSize expanded(reader);
  for (const stored::File* file : *header.files()) {
    expanded.count(file->path());
    expanded.count(file->text());
    if (std::ranges::count(file->path()->string_view(), '/') > max_folders_in_path)
      reader.refuse(fmt::format("one of its files is over {} folders deep", max_folders_in_path));
  }
}

void check_bounds(const stored::Chunk& chunk, const RecordReader& reader) {
  if (chunk.steps()->size() > max_tick_rate)
    reader.refuse(fmt::format("a record has more than {} steps", max_tick_rate));
  ExpandedSize expanded(reader);
  for (const stored::Step* step : *chunk.steps()) {
    expanded.count(step->intents());
    expanded.count(step->damage_events());
    expanded.count(step->leaves());
    expanded.count(step->joins());
    expanded.count(step->reconnections());
    expanded.count(step->messages());
    expanded.count(step->deferrals());
    if (step->closing() != nullptr) check_name(*step->closing(), reader);
    if (step->joins() != nullptr) {
      for (const stored::Join* join : *step->joins()) {
        check_name(*join->name(), reader);
        expanded.count(join->profile());
      }
    }
    if (step->messages() == nullptr) continue;
    for (const stored::Message* message : *step->messages()) {
      check_name(*message->name(), reader);
      expanded.count(message->value());
    }
  }
}

}  // namespace volley::replay
