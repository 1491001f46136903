// The entry point that Godot calls, and the registration of the class VolleyNative.
#include "client_stub/godot/extension/methods.hpp"

namespace volley::godot {
namespace {

constexpr const char* native_class = "VolleyNative";
constexpr const char* parent_class = "RefCounted";

void* create_instance(void* /*data*/) noexcept {
  const Name name(native_class);
  const Name parent(parent_class);
  void* object = engine.classdb_construct_object(&parent);
  engine.object_set_instance(object, &name, std::make_unique<Instance>().release());
  return object;
}

void free_instance(void* /*data*/, void* instance) { delete static_cast<Instance*>(instance); }

void call_method(const void* method, void* instance, const void* const* arguments,
                 std::int64_t count, void* result, CallError* error) noexcept try {
  const Variant returned = static_cast<const Method*>(method)->run(
      *static_cast<Instance*>(instance), {{arguments, static_cast<std::size_t>(count)}});
  engine.variant_new_copy(result, &returned);
} catch (const WrongArgument& wrong) {
  // Godot would read an argument that is said to be wrong, even if it is missing.
  *error = wrong.error.argument < count ? wrong.error : CallError{CallError::too_few_arguments};
}

void initialize(void* /*data*/, std::int32_t level) {
  if (level != Initialization::scene_level) return;
  const Name name(native_class);
  const Name parent(parent_class);
  const ClassInfo info{.create = create_instance, .free = free_instance};
  engine.classdb_register_extension_class2(engine.library, &name, &parent, &info);

  const Name no_name;
  const String no_text;
  const PropertyInfo result{.name = &no_name,
                            .class_name = &no_name,
                            .hint_text = &no_text,
                            .usage = PropertyInfo::any_type};
  for (const Method& method : methods()) {
    const Name method_name(method.name);
    const MethodInfo described{.name = &method_name,
                               .data = &method,
                               .call = call_method,
                               .flags = MethodInfo::takes_any_arguments,
                               .has_result = true,
                               .result = &result};
    engine.classdb_register_extension_class_method(engine.library, &name, &described);
  }
}

void deinitialize(void* /*data*/, std::int32_t level) {
  if (level != Initialization::scene_level) return;
  const Name name(native_class);
  engine.classdb_unregister_extension_class(engine.library, &name);
}

// Godot reports each function that it lacks.
bool find_functions(FindFunction find) {
  bool has_all = true;
  const auto load = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(find(name));
    has_all = has_all && function != nullptr;
  };
#define LOAD(name) load(engine.name, #name)
  LOAD(variant_construct);
  LOAD(variant_new_copy);
  LOAD(variant_destroy);
  LOAD(variant_get_type);
  LOAD(variant_call);
  LOAD(variant_set_keyed);
  LOAD(variant_get_indexed);
  LOAD(get_variant_from_type_constructor);
  LOAD(get_variant_to_type_constructor);
  LOAD(variant_get_ptr_destructor);
  LOAD(string_new_with_utf8_chars);
  LOAD(string_name_new_with_utf8_chars);
  LOAD(string_to_utf8_chars);
  LOAD(packed_float32_array_operator_index);
  LOAD(classdb_construct_object);
  LOAD(object_set_instance);
  LOAD(classdb_register_extension_class2);
  LOAD(classdb_register_extension_class_method);
  LOAD(classdb_unregister_extension_class);
#undef LOAD
  return has_all;
}

}  // namespace
}  // namespace volley::godot

extern "C" VOLLEY_API bool volley_godot_init(volley::godot::FindFunction find, void* library,
                                             volley::godot::Initialization* initialization) {
  using namespace volley::godot;
  engine.library = library;
  *initialization = {Initialization::scene_level, nullptr, initialize, deinitialize};
  return find_functions(find);
}
