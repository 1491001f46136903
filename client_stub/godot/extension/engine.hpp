// The part of Godot 4's GDExtension interface that the add-on uses. Godot keeps it binary
// compatible.
#pragma once

#include <array>
#include <cstdint>

namespace volley::godot {

// NOLINTNEXTLINE(performance-enum-size): the interface passes an int.
enum class Type : std::int32_t {
  nil = 0,
  boolean = 1,
  integer = 2,
  real = 3,
  string = 4,
  string_name = 21,
  dictionary = 27,
  array = 28,
  float_array = 32,
};

struct CallError {
  static constexpr std::int32_t wrong_argument = 2;
  static constexpr std::int32_t too_few_arguments = 4;

  std::int32_t code = 0;
  std::int32_t argument = 0;
  Type expected = Type::nil;
};

struct PropertyInfo {
  static constexpr std::uint32_t any_type = 1 << 17;

  Type type = Type::nil;
  const void* name = nullptr;
  const void* class_name = nullptr;
  std::uint32_t hint = 0;
  const void* hint_text = nullptr;
  std::uint32_t usage = 0;
};

/// GDExtensionClassMethodInfo.
struct MethodInfo {
  static constexpr std::uint32_t takes_any_arguments = 1 | 16;

  const void* name = nullptr;
  const void* data = nullptr;
  void (*call)(const void* data, void* instance, const void* const* arguments, std::int64_t count,
               void* result, CallError* error) = nullptr;
  void* typed_call = nullptr;
  std::uint32_t flags = 0;
  bool has_result = false;
  const PropertyInfo* result = nullptr;
  std::int32_t result_metadata = 0;
  std::uint32_t argument_count = 0;
  void* arguments = nullptr;
  void* argument_metadata = nullptr;
  std::uint32_t default_count = 0;
  void* defaults = nullptr;
};

/// GDExtensionClassCreationInfo2.
struct ClassInfo {
  bool is_virtual = false;
  bool is_abstract = false;
  /// Godot 4.6 crashes as its first `--import` ends, if an extension has a class to document.
  bool is_exposed = false;
  std::array<void*, 11> object_hooks{};
  void* (*create)(void* data) = nullptr;
  void (*free)(void* data, void* instance) = nullptr;
  std::array<void*, 5> virtual_hooks{};
  void* data = nullptr;
};

struct Initialization {
  static constexpr std::int32_t scene_level = 2;

  std::int32_t level = 0;
  void* data = nullptr;
  void (*initialize)(void* data, std::int32_t level) = nullptr;
  void (*deinitialize)(void* data, std::int32_t level) = nullptr;
};

using FindFunction = void (*(*)(const char* name))();

/// Each function has Godot's name for it. Values are passed by address, and results come first.
struct Engine {
  using Convert = void (*)(void* to, const void* from);
  using Destroy = void (*)(void* value);

  void* library;
  void (*variant_construct)(Type, void*, const void* const*, std::int32_t, CallError*);
  void (*variant_new_copy)(void*, const void*);
  void (*variant_destroy)(void*);
  Type (*variant_get_type)(const void*);
  void (*variant_call)(void* self, const void* name, const void* const*, std::int64_t, void* result,
                       CallError*);
  void (*variant_set_keyed)(void* self, const void* key, const void* value, bool* is_valid);
  void (*variant_get_indexed)(const void* self, std::int64_t, void* result, bool* is_valid,
                              bool* is_outside);
  Convert (*get_variant_from_type_constructor)(Type);
  Convert (*get_variant_to_type_constructor)(Type);
  Destroy (*variant_get_ptr_destructor)(Type);
  void (*string_new_with_utf8_chars)(void*, const char*);
  void (*string_name_new_with_utf8_chars)(void*, const char*);
  std::int64_t (*string_to_utf8_chars)(const void* self, char*, std::int64_t);
  float* (*packed_float32_array_operator_index)(void* self, std::int64_t);
  void* (*classdb_construct_object)(const void* name);
  void (*object_set_instance)(void* object, const void* name, void* instance);
  void (*classdb_register_extension_class2)(void* library, const void* name, const void* parent,
                                            const ClassInfo*);
  void (*classdb_register_extension_class_method)(void* library, const void* name,
                                                  const MethodInfo*);
  void (*classdb_unregister_extension_class)(void* library, const void* name);
};

/// Set as the extension is loaded.
inline Engine engine;

}  // namespace volley::godot
