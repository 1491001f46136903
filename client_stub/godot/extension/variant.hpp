// Godot's values, owned.
#pragma once

#include <concepts>
#include <span>
#include <string>

#include "client_stub/godot/extension/engine.hpp"

namespace volley::godot {

/// A String, StringName or packed array outside a Variant. Zero bytes are an empty one.
template <Type ItsType>
class Builtin {
 public:
  Builtin() = default;
  explicit Builtin(const char* text) {
    (ItsType == Type::string ? engine.string_new_with_utf8_chars
                             : engine.string_name_new_with_utf8_chars)(this, text);
  }
  ~Builtin() { engine.variant_get_ptr_destructor(ItsType)(this); }
  Builtin(const Builtin&) = delete;
  Builtin& operator=(const Builtin&) = delete;

 private:
  std::array<void*, 2> storage_{};
};

using String = Builtin<Type::string>;
using Name = Builtin<Type::string_name>;
using Floats = Builtin<Type::float_array>;

/// Zero bytes are `null`. A Variant that Godot passes may be read as one, but never moved from.
class Variant {
 public:
  Variant() = default;
  Variant(bool value) : Variant(Type::boolean, &value) {}
  Variant(std::int64_t value) : Variant(Type::integer, &value) {}
  Variant(std::integral auto value) : Variant(static_cast<std::int64_t>(value)) {}
  Variant(double value) : Variant(Type::real, &value) {}
  Variant(const char* text);
  Variant(const Floats& floats) : Variant(Type::float_array, &floats) {}
  [[nodiscard]] static Variant empty(Type type);

  Variant(Variant&& other) noexcept { storage_.swap(other.storage_); }
  Variant& operator=(Variant&&) = delete;
  ~Variant() { engine.variant_destroy(this); }

  [[nodiscard]] Type type() const { return engine.variant_get_type(this); }
  /// Assigns to what `type` is outside a Variant.
  void read(Type type, void* into) const {
    engine.get_variant_to_type_constructor(type)(into, this);
  }
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] std::string text() const;
  /// Of an array. `null` if there is none.
  [[nodiscard]] Variant at(std::int64_t index) const;

  /// In a dictionary.
  void set(const Variant& key, const Variant& value);
  Variant call(const Name& method) { return call_with(method, nullptr); }
  Variant call(const Name& method, const Variant& argument) { return call_with(method, &argument); }

 private:
  Variant call_with(const Name& method, const Variant* argument);
  Variant(Type type, const void* value) {
    engine.get_variant_from_type_constructor(type)(this, value);
  }

  // Enough for a build of Godot with double precision.
  std::array<std::uint64_t, 5> storage_{};
};

}  // namespace volley::godot
