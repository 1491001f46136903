// Reads what a kind has for its clients: replicated `fields`, and constant `data`.
#pragma once

#include <variant>

#include "server/content/section.hpp"
#include "server/sim/definitions/game.hpp"

namespace volley::content {

void read_fields(Section& section, sim::EntityKind& kind);

/// Returns a JSON object, or an empty text.
[[nodiscard]] std::string read_data(Section& section);
/// Reports it if the data of all the kinds is too much for the game's definitions.
void check_total_of_data(Section& root, const sim::Game& game);

/// Returns the value as the field holds it, or else what the field takes, as in "true or false".
[[nodiscard]] std::variant<FieldValue, std::string> value_for(const FieldDefinition& field,
                                                              const sim::Property::Value& value);

}  // namespace volley::content
