// Renders lines of text to textures, and caches each until a frame goes by without it.
#pragma once

#include <map>

#include "client_stub/window/plane.hpp"
#include "client_stub/window/sdl.hpp"
// After sdl.hpp, which settles who owns main().
#include <SDL_ttf.h>

namespace volley::window {

class Typeface {
 public:
  struct Line {
    Owned<SDL_Texture> texture;  // White. Null if the text has no width.
    Point size;
    bool is_used = true;
  };

  /// If `file` is empty, uses a system font. TTF_Init must have been called.
  Typeface(SDL_Renderer* renderer, std::string file);

  [[nodiscard]] const Line& line(const std::string& text, int height_pixels);
  void end_frame();

 private:
  [[nodiscard]] TTF_Font* font(int height_pixels);

  SDL_Renderer* renderer_;
  std::string file_;
  std::map<int, Owned<TTF_Font>> fonts_;
  std::map<std::pair<int, std::string>, Line> lines_;
};

}  // namespace volley::window
