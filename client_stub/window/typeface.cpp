#include "client_stub/window/typeface.hpp"

#include <filesystem>
#include <utility>

namespace volley::window {
namespace {

std::string system_font() {
  for (const char* file : {"/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",
                           "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf",
                           "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf",
                           "/System/Library/Fonts/Supplemental/Arial Bold.ttf"}) {
    std::error_code absent;
    if (std::filesystem::exists(file, absent)) return file;
  }
  throw std::runtime_error("cannot find a font; install DejaVu Sans, or name one with --font");
}

}  // namespace

Typeface::Typeface(SDL_Renderer* renderer, std::string file)
    : renderer_(renderer), file_(file.empty() ? system_font() : std::move(file)) {}

TTF_Font* Typeface::font(int height_pixels) {
  if (!fonts_.contains(height_pixels)) {
    fonts_.emplace(height_pixels, own(TTF_OpenFont(file_.c_str(), height_pixels), TTF_CloseFont,
                                      "read the font " + file_));
  }
  return fonts_.at(height_pixels).get();
}

const Typeface::Line& Typeface::line(const std::string& text, int height_pixels) {
  const auto [entry, is_new] =
      lines_.try_emplace({height_pixels, text}, Line{{nullptr, SDL_DestroyTexture}});
  Line& line = entry->second;
  line.is_used = true;
  if (!is_new) return line;
  constexpr SDL_Color white{UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
  const Owned<SDL_Surface> picture(TTF_RenderUTF8_Blended(font(height_pixels), text.c_str(), white),
                                   SDL_FreeSurface);
  if (picture) {
    line.texture.reset(SDL_CreateTextureFromSurface(renderer_, picture.get()));
    line.size = {static_cast<float>(picture->w), static_cast<float>(picture->h)};
  }
  return line;
}

void Typeface::end_frame() {
  std::erase_if(lines_, [](const auto& entry) { return !entry.second.is_used; });
  for (auto& [key, line] : lines_) line.is_used = false;
  // Resizing the window asks for ever new sizes.
  constexpr std::size_t max_fonts = 32;
  if (fonts_.size() > max_fonts) fonts_.clear();
}

}  // namespace volley::window
