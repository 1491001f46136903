// A Tiled file as a tree of elements. A JSON file is converted to the structure of the XML format.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "server/content/problems.hpp"

namespace volley::content::tiled {

constexpr int max_depth = 32;
/// The limit on parts (elements and attributes) in a map and its tilesets together.
constexpr std::size_t max_parts = 1'000'000;
/// Names and values are truncated to this, since one may be copied for each tile. No useful one is
/// longer.
constexpr std::size_t max_word_bytes = 1024;

// NOLINTNEXTLINE(misc-no-recursion): a copy goes no deeper than `max_depth`.
struct Element {
  std::string tag;
  std::uint32_t line = 1;
  std::map<std::string, std::string, std::less<>> attributes;
  std::vector<Element> children;
  std::string text;

  /// Returns the attribute's value, or an empty string if it is absent.
  [[nodiscard]] std::string_view get(std::string_view attribute) const;
  /// Returns the first child with this tag, or null.
  [[nodiscard]] const Element* child(std::string_view child_tag) const;
  /// Versions of Tiled store an element's class as `type` or as `class`.
  [[nodiscard]] std::string_view written_class() const {
    return get(get("class").empty() ? "type" : "class");
  }
  /// The same in lower case.
  [[nodiscard]] std::string class_name() const;
  [[nodiscard]] std::vector<const Element*> properties() const;
  /// A custom property, by its name in lower case. Empty if there is none.
  [[nodiscard]] std::string_view property(std::string_view name) const;
  /// Describes the element for error messages, as in: object 7 "door".
  [[nodiscard]] std::string label() const;
};

/// A parsed file, and the means to report on its elements.
class Document {
 public:
  /// Returns `nullopt` if the file is neither XML nor JSON, or its root is not `root_tag`. Throws
  /// BadGame if it cannot be read, or if its parts plus `parts_before` exceed `max_parts`.
  [[nodiscard]] static std::optional<Document> read(const std::filesystem::path& file,
                                                    std::string_view root_tag, Problems& problems,
                                                    std::size_t parts_before = 0);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const Element& root() const { return root_; }
  [[nodiscard]] std::size_t parts() const { return parts_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] Where where(const Element& element) const { return {file_.string(), element.line}; }

  void complain(const Element& element, std::string_view message) const;
  /// Returns the attribute as a number, or `fallback` if it is absent or invalid. An invalid one is
  /// reported.
  [[nodiscard]] double number(const Element& element, std::string_view attribute,
                              double fallback = 0) const;

 private:
  Document(std::filesystem::path file, Problems& problems)
      : file_(std::move(file)), problems_(&problems) {}

  std::filesystem::path file_;
  Problems* problems_;
  Element root_;
  std::size_t parts_ = 0;
  std::size_t bytes_ = 0;
};

/// Thrown by `parse_xml` and `parse_json`.
struct SyntaxError : std::runtime_error {
  SyntaxError(std::size_t at, const std::string& why) : std::runtime_error(why), offset(at) {}
  std::size_t offset;
};

/// Converts byte offsets in a text to line numbers.
class Lines {
 public:
  explicit Lines(std::string_view text);
  [[nodiscard]] std::uint32_t at(std::size_t offset) const;

 private:
  std::vector<std::uint32_t> breaks_;
};

[[nodiscard]] Element parse_xml(std::string_view text, const Lines& lines);
[[nodiscard]] Element parse_json(std::string_view text, const Lines& lines);

[[nodiscard]] std::string lower_case(std::string_view text);

}  // namespace volley::content::tiled
