#include "server/content/tiled/element.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

namespace volley::content::tiled {
namespace {

constexpr std::size_t max_file_mebibytes = 16;
// Larger than any tile id, including its flip bits.
constexpr double largest_number = 1e10;

// An upper bound, counted before parsing, which takes far more memory than the text does.
std::size_t count_parts(std::string_view text, bool is_json) {
  const auto count = [text](char letter) { return std::ranges::count(text, letter); };
  return is_json ? count('{') + count('[') + count(':') : count('<') + count('=');
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by max_depth.
void shorten_words(Element& element) {
  const auto shorten = [](std::string& word) {
    word.resize(std::min(word.size(), max_word_bytes));
  };
  shorten(element.tag);
  for (auto& [name, value] : element.attributes) {
    if (name != "points") shorten(value);
  }
  for (Element& child : element.children) shorten_words(child);
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string_view Element::get(std::string_view attribute) const {
  const auto found = attributes.find(attribute);
  return found != attributes.end() ? found->second : std::string_view();
}

const Element* Element::child(std::string_view child_tag) const {
  const auto found = std::ranges::find(children, child_tag, &Element::tag);
  return found != children.end() ? &*found : nullptr;
}

std::string Element::class_name() const { return lower_case(written_class()); }

std::vector<const Element*> Element::properties() const {
  std::vector<const Element*> found;
  const Element* list = child("properties");
  for (const Element& one : list != nullptr ? list->children : children) {
    if (one.tag == "property") found.push_back(&one);
  }
  return found;
}

std::string_view Element::property(std::string_view name) const {
  for (const Element* one : properties()) {
    if (lower_case(one->get("name")) == name) return one->get("value");
  }
  return {};
}

std::string Element::label() const {
  std::string words = tag == "objectgroup" ? "layer" : tag;
  if (!get("id").empty() && (tag == "object" || tag == "tile"))
    words += fmt::format(" {:.20}", get("id"));
  if (!get("name").empty()) words += fmt::format(" \"{:.64}\"", get("name"));
  return words;
}

Lines::Lines(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at)
    breaks_.push_back(static_cast<std::uint32_t>(at));
}

std::uint32_t Lines::at(std::size_t offset) const {
  return static_cast<std::uint32_t>(std::ranges::lower_bound(breaks_, offset) - breaks_.begin() +
                                    1);
}

std::optional<Document> Document::read(const std::filesystem::path& file, std::string_view root_tag,
                                       Problems& problems, std::size_t parts_before) {
  const std::string& text = problems.files().read(file, max_file_mebibytes);
  const Lines lines(text);
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  const bool is_json = start != std::string::npos && text[start] == '{';
  Document document(file, problems);
  document.parts_ = count_parts(text, is_json);
  document.bytes_ = text.size();
  if (parts_before + document.parts_ > max_parts) {
    throw BadGame(fmt::format(
        "{}: a map and its tilesets may have {} elements and attributes; use fewer objects, and a "
        "Tile Layer Format other than XML",
        file.string(), max_parts));
  }
  try {
    document.root_ = is_json ? parse_json(text, lines) : parse_xml(text, lines);
  } catch (const SyntaxError& error) {
    problems.add({file.string(), lines.at(error.offset)}, root_tag,
                 fmt::format("not valid {} ({}); save it again from Tiled",
                             is_json ? "JSON" : "XML", error.what()));
    return std::nullopt;
  }
  shorten_words(document.root_);
  if (document.root_.tag == root_tag) return document;
  problems.add(document.where(document.root_), root_tag,
               fmt::format("this file is not a Tiled {}", root_tag));
  return std::nullopt;
}

void Document::complain(const Element& element, std::string_view message) const {
  problems_->add(where(element), element.label(), message);
}

double Document::number(const Element& element, std::string_view attribute, double fallback) const {
  const std::string text(element.get(attribute));
  if (text.empty()) return fallback;
  double value = 0;
  const char* end = text.c_str() + text.size();
  const auto [stop, error] = std::from_chars(text.c_str(), end, value);
  if (error == std::errc() && stop == end && std::abs(value) < largest_number) return value;
  complain(element, fmt::format(R"(its {} cannot be "{:.40}"; use a number)", attribute, text));
  return fallback;
}

}  // namespace volley::content::tiled
