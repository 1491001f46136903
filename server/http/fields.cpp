#include "server/http/fields.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "protocol/link/ticket.hpp"

namespace volley::http {

Fields::Fields(std::string_view body, std::initializer_list<std::string_view> known) {
  boost::json::error_code failure;
  boost::json::value parsed = boost::json::parse(body.empty() ? "{}" : body, failure);
  if (failure) throw BadRequest("the body is not JSON: " + failure.message());
  if (!parsed.is_object()) throw BadRequest("the body must be a JSON object");
  fields_ = std::move(parsed.get_object());
  for (const auto& field : fields_) {
    const std::string_view key = field.key();
    if (std::ranges::count(known, key) > 0) continue;
    std::string names;
    for (const std::string_view name : known) names.append(names.empty() ? "" : ", ").append(name);
    throw BadRequest(fmt::format(R"(unknown field "{}"; the fields are {})", key, names));
  }
}

std::string Fields::label(std::string_view key) const {
  const boost::json::value* value = find(key);
  if (value == nullptr) return {};
  if (!value->is_string() || !link::is_label(value->get_string())) {
    throw BadRequest(
        fmt::format(R"("{}" must be text of at most {} bytes, with no control characters)", key,
                    link::max_label_bytes));
  }
  return std::string(value->get_string());
}

std::string Fields::display_name(std::string_view key) const {
  const boost::json::value* value = find(key);
  if (value == nullptr) return {};
  if (value->is_string()) {
    const std::string_view name = link::shortened_name(value->get_string());
    if (link::is_label(name)) return std::string(name);
  }
  throw BadRequest(fmt::format(R"("{}" must be text with no control characters)", key));
}

std::optional<std::uint64_t> Fields::whole(std::string_view key, std::uint64_t least,
                                           std::uint64_t most) const {
  const boost::json::value* value = find(key);
  if (value == nullptr) return std::nullopt;
  boost::json::error_code failure;
  const auto number = value->to_number<std::uint64_t>(failure);
  if (failure || number < least || number > most) {
    throw BadRequest(fmt::format(R"("{}" must be a whole number from {} to {})", key, least, most));
  }
  return number;
}

std::string Fields::object(std::string_view key) const {
  const boost::json::value* value = find(key);
  if (value == nullptr) return "{}";
  if (!value->is_object()) throw BadRequest(fmt::format(R"("{}" must be a JSON object)", key));
  return boost::json::serialize(*value);
}

const boost::json::value* Fields::find(std::string_view key) const {
  const boost::json::value* value = fields_.if_contains(key);
  return value == nullptr || value->is_null() ? nullptr : value;
}

}  // namespace volley::http
