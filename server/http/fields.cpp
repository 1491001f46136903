#include "server/http/fields.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "protocol/link/ticket.hpp"
#include "protocol/motion/limits.hpp"

namespace volley::http {
namespace {

constexpr int max_profile_depth = 16;

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth.
int depth_of(const boost::json::value& value) {
  int deepest = 0;
  if (const auto* object = value.if_object()) {
    for (const auto& member : *object) deepest = std::max(deepest, depth_of(member.value()));
  } else if (const auto* array = value.if_array()) {
    for (const auto& item : *array) deepest = std::max(deepest, depth_of(item));
  }
  return value.is_structured() ? deepest + 1 : 0;
}

}  // namespace

Fields::Fields(std::string_view body, std::initializer_list<std::string_view> known)
    : body_bytes_(body.size()) {
  boost::json::error_code failure;
  boost::json::value parsed = boost::json::parse(body.empty() ? "{}" : body, failure);
  if (failure == boost::json::error::too_deep)
    throw BadRequest(
        fmt::format("the body is not JSON that can be read: it is nested too deep; a profile may "
                    "have {} levels",
                    max_profile_depth));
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

std::string Fields::room_name(std::string_view key) const {
  std::string name = label(key);
  if (link::is_addressable(name)) return name;
  throw BadRequest(fmt::format(R"(a room cannot be named "{}", which a URL cannot hold)", name));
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

std::string Fields::profile(std::string_view key) const {
  const boost::json::value* value = find(key);
  if (value == nullptr) return {};
  std::string json = object(key);
  if (const int depth = depth_of(*value); depth > max_profile_depth) {
    throw BadRequest(fmt::format(R"("{}" is nested too deep: it has {} levels, and may have {})",
                                 key, depth, max_profile_depth));
  }
  // Some numbers come out longer than they were sent.
  if (std::min(json.size(), body_bytes_) > max_profile_bytes) {
    throw BadRequest(fmt::format(R"("{}" is too large: it takes {} bytes as JSON, and may take {})",
                                 key, json.size(), max_profile_bytes),
                     Status::body_too_large, "profile_too_large");
  }
  return json;
}

bool Fields::flag(std::string_view key) const {
  const boost::json::value* value = find(key);
  if (value != nullptr && !value->is_bool())
    throw BadRequest(fmt::format(R"("{}" must be true or false)", key));
  return value != nullptr && value->get_bool();
}

const boost::json::value* Fields::find(std::string_view key) const {
  const boost::json::value* value = fields_.if_contains(key);
  return value == nullptr || value->is_null() ? nullptr : value;
}

}  // namespace volley::http
