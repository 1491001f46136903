// Ownership of SDL's objects, and its errors as exceptions.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace volley::window {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

[[noreturn]] inline void throw_sdl_error(const std::string& what) {
  throw std::runtime_error("cannot " + what + ": " + SDL_GetError());
}

template <class Object>
[[nodiscard]] Owned<Object> own(Object* object, void (*destroy)(Object*), const std::string& what) {
  if (object == nullptr) throw_sdl_error(what);
  return {object, destroy};
}

}  // namespace volley::window
