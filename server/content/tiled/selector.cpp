#include "server/content/tiled/selector.hpp"

#include <algorithm>
#include <array>

namespace volley::content::tiled {
namespace {

// In the order of `Selector::Type`.
constexpr auto selector_prefixes =
    std::to_array<std::string_view>({"layer:", "class:", "name:", "property:", "shapes"});

// The nearest that has the property decides.
Selector::Match match_property(const Piece& piece, const std::string& name,
                               std::map<const Element*, std::string_view>& layer_values) {
  const auto verdict = [](std::string_view value, Selector::Match match) {
    return value == "false" || value == "0" ? Selector::Match::none : match;
  };
  for (const Element* own : {piece.object, piece.tile != nullptr ? piece.tile->element : nullptr}) {
    if (own != nullptr && !own->property(name).empty())
      return verdict(own->property(name), Selector::Match::itself);
  }
  for (std::size_t at = piece.layers.size(); at-- > 0;) {
    const auto [known, is_new] = layer_values.try_emplace(piece.layers[at]);
    if (is_new) known->second = piece.layers[at]->property(name);
    const std::string_view value = known->second;
    if (!value.empty()) return verdict(value, Selector::Match::by_layer);
  }
  return Selector::Match::none;
}

}  // namespace

std::string Piece::class_name() const {
  const std::string own = object != nullptr ? object->class_name() : "";
  return own.empty() && tile != nullptr ? tile->class_name : own;
}

std::optional<Selector> Selector::parse(std::string_view text) {
  std::optional<std::string> layer;
  for (const std::string_view prefix : selector_prefixes) {
    const std::size_t join = text.find(" & " + std::string(prefix));
    if (layer || !text.starts_with(selector_prefixes[0]) || join == std::string_view::npos)
      continue;
    layer = text.substr(selector_prefixes[0].size(), join - selector_prefixes[0].size());
    text.remove_prefix(join + 3);
  }
  for (std::size_t at = 0; at < selector_prefixes.size(); ++at) {
    const std::string_view prefix = selector_prefixes[at];
    const auto type = static_cast<Type>(at);
    if (text.starts_with(prefix) && (text == prefix) == (type == Type::shapes))
      return Selector{type, std::string(text.substr(prefix.size())), layer};
  }
  return std::nullopt;
}

std::string Selector::text() const {
  return std::string(selector_prefixes[static_cast<std::size_t>(type)]) + name;
}

Selector::Match Selector::match(const Piece& piece) const {
  return layer && Selector{Type::layer, *layer}.match_alone(piece) == Match::none
             ? Match::none
             : match_alone(piece);
}

Selector::Match Selector::match_alone(const Piece& piece) const {
  const std::string wanted = lower_case(name);
  const auto by_layer = [&](auto word_of) {
    return std::ranges::count(piece.layers, wanted, word_of) > 0 ? Match::by_layer : Match::none;
  };
  const auto itself = [](bool matches) { return matches ? Match::itself : Match::none; };
  switch (type) {
    case Type::layer:
      return by_layer([](const Element* one) { return lower_case(one->get("name")); });
    case Type::class_name:
      return piece.class_name() == wanted ? Match::itself : by_layer(&Element::class_name);
    case Type::name:
      return itself(piece.object != nullptr && lower_case(piece.object->get("name")) == wanted);
    case Type::property: return match_property(piece, wanted, layer_values);
    case Type::shapes: break;
  }
  return itself(piece.tile != nullptr && !piece.tile->shapes.empty());
}

void list_selectors(const Element& element, std::set<std::string>& texts) {
  const auto add = [&](Selector::Type type, std::string_view name) {
    if (!name.empty()) texts.insert(Selector{type, std::string(name)}.text());
  };
  add(element.tag == "object" ? Selector::Type::name : Selector::Type::layer, element.get("name"));
  add(Selector::Type::class_name, element.written_class());
  for (const Element* property : element.properties())
    add(Selector::Type::property, property->get("name"));
  if (element.tag == "tile" && element.child("objectgroup") != nullptr)
    texts.insert(Selector{Selector::Type::shapes}.text());
}

}  // namespace volley::content::tiled
