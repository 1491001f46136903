#include "server/content/tiled/templates.hpp"

#include <fmt/format.h>

namespace volley::content::tiled {
namespace {

constexpr std::size_t max_templates = 1024;

// The instance's own come first, and so hide the template's.
void merge_children(Element& merged, const Element& instance, const Element& original) {
  Element properties{.tag = "properties"};
  for (const Element* from : {&instance, &original}) {
    for (const Element* property : from->properties()) properties.children.push_back(*property);
    for (const Element& child : from->children) {
      if (child.tag != "properties" && child.tag != "property") merged.children.push_back(child);
    }
  }
  merged.children.push_back(std::move(properties));
}

}  // namespace

Templates::Template& Templates::load(const Element& user) {
  const auto [entry, is_new] = by_name_.try_emplace(std::string(user.get("template")));
  Template& found = entry->second;
  if (!is_new) return found;
  try {
    if (by_name_.size() > max_templates)
      throw BadGame(fmt::format("a map may have up to {} templates", max_templates));
    found.document =
        Document::read(path_from(map_.file(), entry->first), "template", problems_, parts_);
  } catch (const BadGame& unreadable) {
    map_.complain(user, unreadable.what());
  }
  if (!found.document) return found;
  parts_ += found.document->parts();
  found.tilesets.emplace(*found.document, problems_, parts_);
  if (found.document->root().child("object") == nullptr)
    found.document->complain(found.document->root(), "it has no object; save it again from Tiled");
  return found;
}

std::optional<Templates::Instance> Templates::instantiate(const Element& object) {
  auto& [document, tilesets] = load(object);
  if (!document || !tilesets || !tilesets->is_whole()) return std::nullopt;
  const Element* original = document->root().child("object");
  if (original == nullptr) return std::nullopt;
  // Each use is a copy, which counts as if it were written out.
  parts_ += document->parts() + document->bytes() / 16;
  if (parts_ > max_parts) {
    map_.complain(map_.root(), fmt::format("with its templates written out, it has more than {} "
                                           "elements and attributes; use fewer objects",
                                           max_parts));
    return std::nullopt;
  }

  Instance instance{{.tag = object.tag, .line = object.line, .attributes = object.attributes},
                    object.get("gid").empty() ? &*tilesets : nullptr};
  for (const auto& [name, value] : original->attributes) {
    const bool is_class = name == "class" || name == "type";
    if (!is_class || object.written_class().empty())
      instance.object.attributes.emplace(name, value);
  }
  merge_children(instance.object, object, *original);
  return instance;
}

}  // namespace volley::content::tiled
