// Parses .tmx and .tsx files.
#include <pugixml.hpp>

#include "server/content/tiled/element.hpp"

namespace volley::content::tiled {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): bounded by max_depth.
Element from_xml(const pugi::xml_node& node, const Lines& lines, int depth) {
  const auto offset = static_cast<std::size_t>(node.offset_debug());
  if (depth > max_depth) throw SyntaxError(offset, "nested too deeply");
  Element element{.tag = node.name(), .line = lines.at(offset), .text = node.text().get()};
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    element.attributes[attribute.name()] = attribute.value();
  }
  for (const pugi::xml_node& child : node.children()) {
    if (child.type() != pugi::node_element) continue;
    // The oldest encoding has an element for each tile. As CSV it takes far less memory.
    if (element.tag == "data" && std::string_view(child.name()) == "tile") {
      element.text.append(child.attribute("gid").as_string("0")).append(",");
    } else {
      element.children.push_back(from_xml(child, lines, depth + 1));
    }
  }
  return element;
}

}  // namespace

Element parse_xml(std::string_view text, const Lines& lines) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) throw SyntaxError(result.offset, result.description());
  return from_xml(document.document_element(), lines, 0);
}

}  // namespace volley::content::tiled
