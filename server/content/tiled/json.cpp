// Parses .tmj and .tsj files.
#include <boost/json/parser.hpp>
#include <boost/json/serialize.hpp>

#include "server/content/tiled/element.hpp"

namespace volley::content::tiled {
namespace {

namespace json = boost::json;

// Keys are truncated to this, since each item of a list gets a copy. No useful key is longer.
constexpr std::size_t max_key_bytes = 32;

// Finds each object's offset, for line numbers. The parser keeps no positions, but it does keep the
// order, so the n-th object starts at the n-th brace.
std::vector<std::size_t> opening_braces(std::string_view text) {
  std::vector<std::size_t> braces;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      in_string = !in_string;
    } else if (text[at] == '{' && !in_string) {
      braces.push_back(at);
    }
  }
  return braces;
}

std::string text_of(const json::value& value) {
  if (value.is_string()) return std::string(value.get_string());
  if (value.is_bool()) return value.get_bool() ? "1" : "0";
  return value.is_null() ? "" : json::serialize(value);
}

std::string tag_of_item(std::string_view list) {
  if (list == "properties") return "property";
  return std::string(list.substr(0, list.size() - (list.ends_with('s') ? 1 : 0)));
}

// Converts what is an attribute in the JSON format but an element in the XML format.
void reshape(Element& element) {
  const auto take = [&](const std::string& attribute) {
    const auto taken = element.attributes.extract(attribute);
    return taken ? taken.mapped() : std::string();
  };
  if (element.tag == "layer" || element.tag.empty()) {
    const std::string type = take("type");
    element.tag = type == "tilelayer" ? "layer" : type;
  }
  for (const std::string shape : {"ellipse", "capsule", "point"}) {
    if (take(shape) == "1") element.children.push_back({.tag = shape});
  }
  for (const std::string shape : {"polygon", "polyline"}) {
    std::string points;
    for (const Element& point : element.children) {
      if (point.tag == shape)
        points.append(point.get("x")).append(",").append(point.get("y")) += ' ';
    }
    if (std::erase_if(element.children, [&](const Element& one) { return one.tag == shape; }) > 0)
      element.children.push_back({.tag = shape, .attributes = {{"points", points}}});
  }
  if (element.tag == "layer") {
    element.children.push_back(
        {.tag = "data",
         .attributes = {{"encoding", take("encoding")}, {"compression", take("compression")}},
         .text = take("data")});
  }
  if (element.tag == "tile" && !element.get("imagewidth").empty()) {
    element.children.push_back(
        {.tag = "image",
         .attributes = {{"width", take("imagewidth")}, {"height", take("imageheight")}}});
  }
}

class JsonConverter {
 public:
  JsonConverter(std::string_view text, const Lines& lines)
      : lines_(lines), braces_(opening_braces(text)) {}

  // NOLINTBEGIN(misc-no-recursion): bounded by the parser's depth.
  Element convert(const json::object& object, std::string tag) {
    Element element{.tag = std::move(tag), .line = lines_.at(braces_.at(next_brace_++))};
    for (const auto& [key, value] : object)
      add(element, std::string(key.substr(0, max_key_bytes)), value, false);
    reshape(element);
    return element;
  }

 private:
  // A list of numbers becomes CSV.
  void add(Element& element, const std::string& key, const json::value& value, bool is_item) {
    if (value.is_object()) {
      element.children.push_back(convert(value.get_object(), is_item ? tag_of_item(key) : key));
    } else if (value.is_array()) {
      for (const json::value& item : value.get_array()) add(element, key, item, true);
    } else {
      element.attributes[key].append(text_of(value)).append(is_item ? "," : "");
    }
  }
  // NOLINTEND(misc-no-recursion)

  const Lines& lines_;
  std::vector<std::size_t> braces_;
  std::size_t next_brace_ = 0;
};

}  // namespace

Element parse_json(std::string_view text, const Lines& lines) {
  json::parse_options options;
  options.max_depth = 2 * max_depth;
  json::parser parser({}, options);
  json::error_code failure;
  const std::size_t parsed = parser.write(text, failure);
  if (failure) throw SyntaxError(parsed, failure.message());
  return JsonConverter(text, lines).convert(parser.release().as_object(), "");
}

}  // namespace volley::content::tiled
