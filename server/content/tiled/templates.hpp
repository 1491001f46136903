// A map's object templates, from .tx and .tj files.
#pragma once

#include "server/content/tiled/tilesets.hpp"

namespace volley::content::tiled {

class Templates {
 public:
  /// An object with all that it takes from its template.
  struct Instance {
    Element object;
    /// The tilesets that its `gid` counts in. Null for the map's own.
    Tilesets* tilesets = nullptr;
  };

  /// All three must outlive it. See `Tilesets` for `parts`.
  Templates(const Document& map, Problems& problems, std::size_t& parts)
      : map_(map), problems_(problems), parts_(parts) {}

  /// For an object that names a template. After a mistake, reports it and returns `nullopt`.
  [[nodiscard]] std::optional<Instance> instantiate(const Element& object);

 private:
  struct Template {
    std::optional<Document> document;
    std::optional<Tilesets> tilesets;
  };

  Template& load(const Element& user);

  const Document& map_;
  Problems& problems_;
  std::size_t& parts_;
  std::map<std::string, Template> by_name_;
};

}  // namespace volley::content::tiled
