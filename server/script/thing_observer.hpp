// Passes on what the simulation says of its things, to the scripts' records of them.
#pragma once

#include "server/script/known_things.hpp"
#include "server/script/thing_index.hpp"

namespace volley::script {

class ThingObserver final : public sim::LifeObserver {
 public:
  /// Both must outlive it.
  ThingObserver(KnownThings& known, ThingIndex& index) : known_(known), index_(index) {}

  void note_begun(const sim::ThingRef& thing) override { known_.note_begun(thing); }
  void note_ending(const sim::ThingRef& thing, Vec position) override {
    known_.note_ending(thing, position);
  }
  void note_placed(const sim::ThingRef& thing, Vec position) override {
    index_.note_placed(thing, position);
  }
  void note_bullets_moved() override { index_.note_bullets_moved(); }
  void note_entities_moved() override { index_.note_entities_moved(); }

 private:
  KnownThings& known_;
  ThingIndex& index_;
};

}  // namespace volley::script
