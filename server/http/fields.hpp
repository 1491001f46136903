// The fields of a request's JSON body, checked as they are read. All of it throws BadRequest.
#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include "server/http/message.hpp"

namespace volley::http {

class Fields {
 public:
  /// An empty body has no fields, and one that is null counts as left out.
  Fields(std::string_view body, std::initializer_list<std::string_view> known);

  /// Empty if it is left out.
  [[nodiscard]] std::string label(std::string_view key) const;
  [[nodiscard]] std::optional<std::uint64_t> whole(std::string_view key, std::uint64_t least,
                                                   std::uint64_t most) const;
  /// An object, as JSON text. `{}` if it is left out.
  [[nodiscard]] std::string object(std::string_view key) const;

 private:
  [[nodiscard]] const boost::json::value* find(std::string_view key) const;

  boost::json::object fields_;
};

}  // namespace volley::http
