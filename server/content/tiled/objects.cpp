#include "server/content/tiled/objects.hpp"

#include <charconv>
#include <cmath>

namespace volley::content::tiled {
namespace {

template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number number{};
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && stop == text.end() ? std::optional(number) : std::nullopt;
}

// Text of several lines is the element's content.
sim::Property::Value value_of(const Element& property) {
  const std::string_view type = property.get("type");
  const std::string_view text = property.attributes.contains("value")
                                    ? property.get("value")
                                    : std::string_view(property.text).substr(0, max_word_bytes);
  if (type == "bool") return text == "true" || text == "1";
  if (type == "int" || type == "object" || type == "float") {
    if (const auto whole = number_in<std::int64_t>(text); whole && type != "float") return *whole;
    if (const auto real = number_in<double>(text)) return *real;
  }
  return std::string(text);
}

}  // namespace

sim::MapObject describe_object(const Document& document, const Piece& piece, const Outline& outline,
                               double scale) {
  const Element& object = *piece.object;
  const Element* tile = piece.tile != nullptr ? piece.tile->element : nullptr;
  const Rectangle bounds = outline.bounds();
  const Element& classed = object.written_class().empty() && tile != nullptr ? *tile : object;
  sim::MapObject described{.id = number_in<std::int64_t>(object.get("id")).value_or(0),
                           .name = std::string(object.get("name")),
                           .class_name = std::string(classed.written_class()),
                           .layer = std::string(piece.layers.back()->get("name")),
                           .centre = {(bounds.left + bounds.right) / 2 * scale,
                                      (bounds.top + bounds.bottom) / 2 * scale},
                           .size = {bounds.size().x * scale, bounds.size().y * scale},
                           .rotation = document.number(object, "rotation")};
  if (object.child("polygon") != nullptr || object.child("polyline") != nullptr) {
    for (const Point& point : outline.points)
      described.points.push_back({point.x * scale, point.y * scale});
  }
  for (const Element* owner : {&object, tile}) {
    for (const Element* property :
         owner != nullptr ? owner->properties() : std::vector<const Element*>()) {
      const std::string name(property->get("name"));
      if (described.properties.size() < max_object_properties &&
          std::ranges::count(described.properties, name, &sim::Property::name) == 0)
        described.properties.push_back({name, value_of(*property)});
    }
  }
  return described;
}

std::size_t bytes_of(const sim::MapObject& object) {
  std::size_t bytes = sizeof object + object.name.size() + object.class_name.size() +
                      object.layer.size() + object.points.size() * sizeof object.centre;
  for (const sim::Property& property : object.properties) {
    const auto* text = std::get_if<std::string>(&property.value);
    bytes += sizeof property + property.name.size() + (text != nullptr ? text->size() : 0);
  }
  return bytes;
}

}  // namespace volley::content::tiled
