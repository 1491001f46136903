// The methods of the class VolleyNative, which are the C API's functions with Godot's values.
#pragma once

#include <memory>

#include "client_stub/godot/extension/bullet_meshes.hpp"
#include "client_stub/godot/extension/records.hpp"

namespace volley::godot {

struct Instance {
  std::unique_ptr<volley_client, decltype(&volley_destroy)> client{volley_create(), volley_destroy};
  Records records;
  BulletMeshes meshes;
};

struct WrongArgument : std::exception {
  WrongArgument(std::int32_t index, Type expected)
      : error{CallError::wrong_argument, index, expected} {}

  CallError error;
};

/// Each getter throws `WrongArgument` if the argument is missing or of another type.
struct Arguments {
  std::span<const void* const> all;

  [[nodiscard]] const Variant& at(std::int32_t index, Type type) const;
  [[nodiscard]] std::string text(std::int32_t index) const {
    return at(index, Type::string).text();
  }
  [[nodiscard]] std::int32_t integer(std::int32_t index) const {
    return static_cast<std::int32_t>(at(index, Type::integer).integer());
  }
  [[nodiscard]] double real(std::int32_t index) const;
};

struct Method {
  const char* name;
  Variant (*run)(Instance&, Arguments);
};

[[nodiscard]] std::span<const Method> methods();

}  // namespace volley::godot
