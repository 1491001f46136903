#include "client_stub/godot/extension/variant.hpp"

namespace volley::godot {

Variant::Variant(const char* text) {
  const String string(text);
  engine.get_variant_from_type_constructor(Type::string)(this, &string);
}

Variant Variant::empty(Type type) {
  Variant made;
  CallError error;
  engine.variant_construct(type, &made, nullptr, 0, &error);
  return made;
}

std::int64_t Variant::integer() const {
  std::int64_t value = 0;
  if (type() == Type::integer) read(Type::integer, &value);
  return value;
}

std::string Variant::text() const {
  String string;
  read(Type::string, &string);
  std::string text(engine.string_to_utf8_chars(&string, nullptr, 0), '\0');
  engine.string_to_utf8_chars(&string, text.data(), std::ssize(text));
  return text;
}

Variant Variant::at(std::int64_t index) const {
  Variant item;
  bool is_valid = false;
  bool is_outside = false;
  engine.variant_get_indexed(this, index, &item, &is_valid, &is_outside);
  return item;
}

void Variant::set(const Variant& key, const Variant& value) {
  bool is_valid = false;
  engine.variant_set_keyed(this, &key, &value, &is_valid);
}

Variant Variant::call_with(const Name& method, const Variant* argument) {
  Variant result;
  CallError error;
  const void* const arguments = argument;
  engine.variant_call(this, &method, &arguments, argument != nullptr ? 1 : 0, &result, &error);
  return result;
}

}  // namespace volley::godot
