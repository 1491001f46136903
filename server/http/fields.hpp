// The fields of a request's JSON body, checked as they are read. Mistakes throw BadRequest.
#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include "server/http/message.hpp"

namespace volley::http {

class Fields {
 public:
  /// A field that is not in `known` is a mistake. An empty body has no fields, and a field that is
  /// null counts as left out.
  Fields(std::string_view body, std::initializer_list<std::string_view> known);

  /// Returns a name, as `link::is_label` defines one, or "" if the field is left out.
  [[nodiscard]] std::string label(std::string_view key) const;
  /// The same for a room that may be new, whose name must be fit for a URL.
  [[nodiscard]] std::string room_name(std::string_view key) const;
  /// As `label`, but one that is too long is shortened.
  [[nodiscard]] std::string display_name(std::string_view key) const;
  /// Returns a whole number in that range, or nullopt if the field is left out.
  [[nodiscard]] std::optional<std::uint64_t> whole(std::string_view key, std::uint64_t least,
                                                   std::uint64_t most) const;
  /// Returns an object as JSON text, or `{}` if the field is left out.
  [[nodiscard]] std::string object(std::string_view key) const;
  /// The same within a profile's limits, or "" if the field is left out.
  [[nodiscard]] std::string profile(std::string_view key) const;
  /// Returns false if the field is left out.
  [[nodiscard]] bool flag(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }

 private:
  [[nodiscard]] const boost::json::value* find(std::string_view key) const;

  boost::json::object fields_;
  std::size_t body_bytes_;
};

}  // namespace volley::http
