#include "server/content/client_state.hpp"

#include <cmath>

#include <fmt/format.h>

#include "protocol/link/ticket.hpp"

namespace volley::content {
namespace {

using FieldType = FieldDefinition::Type;

constexpr std::size_t max_data_bytes_in_all = 64 << 10;
// Of the names, choices and defaults of all fields.
constexpr std::size_t max_field_bytes_in_all = 64 << 10;
static_assert(FieldValue::max_bytes == link::max_label_bytes);

// In the order of `FieldType`.
Names field_type_names() { return {{"boolean", "number", "choice", "text"}}; }

FieldType type_of(const sim::Property::Value& value) {
  if (std::holds_alternative<bool>(value)) return FieldType::boolean;
  return std::holds_alternative<std::string>(value) ? FieldType::text : FieldType::number;
}

void set_initial(Section& section, std::string_view key, const sim::Property::Value& value,
                 FieldDefinition& field) {
  const auto initial = value_for(field, value);
  if (const auto* wanted = std::get_if<std::string>(&initial)) {
    section.complain(key, "this field takes " + *wanted);
  } else {
    field.initial = std::get<FieldValue>(initial);
  }
}

void read_choices(Section& section, std::string_view key, FieldDefinition& field) {
  field.type = FieldType::choice;
  field.choices = section.labels(key, max_field_choices);
  if (field.choices.empty() && section.is_list(key))
    section.complain(key, R"(list the field's choices, such as ["idle", "run"])");
}

void read_field_table(Section& section, FieldDefinition& field) {
  const auto initial = section.scalar("default");
  const bool has_choices = section.has("choices");
  if (has_choices) read_choices(section, "choices", field);
  if (section.has("type")) {
    const auto type = section.choice("type", field_type_names());
    if (!type) return;
    field.type = static_cast<FieldType>(*type);
    if (has_choices != (field.type == FieldType::choice))
      section.complain("type", R"(a field has choices if its type is "choice", and only then)");
  } else if (initial && !has_choices) {
    field.type = type_of(*initial);
  } else if (!has_choices && !section.has("default")) {
    section.report_missing("type", "set it, or default, or choices");
  }
  if (initial) set_initial(section, "default", *initial, field);
}

FieldDefinition read_field(Section& fields, const std::string& name) {
  FieldDefinition field{.name = name};
  if (name.empty() || !link::is_label(name))
    fields.complain(name, fmt::format("name it with 1 to {} bytes of text", link::max_label_bytes));
  if (fields.is_table(name)) {
    fields.table(name, [&](Section& section) {
      field.is_owners = section.has("to") && section.choice("to", {{"everyone", "owner"}}) == 1;
      read_field_table(section, field);
    });
  } else if (fields.is_list(name)) {
    read_choices(fields, name, field);
  } else if (const auto initial = fields.scalar(name)) {
    field.type = type_of(*initial);
    set_initial(fields, name, *initial, field);
    if (field.type == FieldType::text &&
        std::ranges::count(field_type_names().all, field.initial.bytes()) > 0) {
      fields.complain(
          name,
          fmt::format(
              R"(write {{ type = "{0}" }} for that type, or {{ default = "{0}" }} for that text)",
              field.initial.bytes()));
    }
  }
  return field;
}

// About what it takes in the definitions.
std::size_t bytes_of(const FieldDefinition& field) {
  constexpr std::size_t overhead = 12;
  std::size_t bytes = 4 * overhead + field.name.size() + field.initial.bytes().size();
  for (const std::string& choice : field.choices) bytes += overhead + choice.size();
  return bytes;
}

}  // namespace

void read_fields(Section& section, sim::EntityKind& kind) {
  section.table("fields", [&](Section& fields) {
    for (const std::string& name : fields.keys()) {
      kind.fields.push_back(read_field(fields, name));
      kind.script.field_keys.push_back(fields.place_of(name));
      const bool can_have_owner =
          kind.preset == sim::Preset::entity || kind.preset == sim::Preset::player;
      if (kind.fields.back().is_owners && !can_have_owner)
        fields.complain(name,
                        "only a player or one of [entities] has an owner; send it to everyone");
    }
  });
  if (kind.fields.size() > max_fields)
    section.complain("fields", fmt::format("a kind may have {} fields; join some", max_fields));
}

std::string read_data(Section& section) {
  std::string json = section.json("data").value_or("");
  if (json.size() > max_kind_data_bytes)
    section.complain("data", fmt::format("it takes {} bytes as JSON, and {} is the most",
                                         json.size(), max_kind_data_bytes));
  return json;
}

void check_total_of_data(Section& root, const sim::Game& game) {
  std::size_t data_bytes = 0;
  std::size_t field_bytes = 0;
  for (const Weapon& weapon : game.weapons) data_bytes += weapon.data.size();
  for (const sim::BulletKind& kind : game.bullets) data_bytes += kind.data.size();
  for (const sim::EntityKind& kind : game.entities) {
    data_bytes += kind.data.size();
    for (const FieldDefinition& field : kind.fields) field_bytes += bytes_of(field);
  }
  if (data_bytes > max_data_bytes_in_all)
    root.complain(
        "data",
        fmt::format(
            "that of all kinds together may take {} bytes as JSON; keep the rest in the client",
            max_data_bytes_in_all));
  if (field_bytes > max_field_bytes_in_all)
    root.complain(
        "fields",
        fmt::format("the names and choices of all kinds' fields may take {} bytes; declare fewer",
                    max_field_bytes_in_all));
}

std::variant<FieldValue, std::string> value_for(const FieldDefinition& field,
                                                const sim::Property::Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  switch (field.type) {
    case FieldType::boolean:
      if (const auto* flag = std::get_if<bool>(&value)) return FieldValue(*flag ? 1.0 : 0.0);
      return "true or false";
    case FieldType::number:
      if (const auto* whole = std::get_if<std::int64_t>(&value))
        return FieldValue(static_cast<double>(*whole));
      if (const auto* real = std::get_if<double>(&value); real != nullptr && std::isfinite(*real))
        return FieldValue(*real);
      return "a finite number";
    case FieldType::choice:
      for (std::size_t at = 0; text != nullptr && at < field.choices.size(); ++at) {
        if (field.choices[at] == *text) return FieldValue(static_cast<double>(at));
      }
      return "one of: " + listed(field.choices);
    case FieldType::text: break;
  }
  if (text != nullptr && link::is_label(*text)) return FieldValue(*text);
  return fmt::format("up to {} bytes of UTF-8 text without control characters",
                     FieldValue::max_bytes);
}

}  // namespace volley::content
