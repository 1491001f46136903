// The pictures of docs/patterns.md are drawn here, from its code. VOLLEY_REDRAW=1 writes them.
#include <fstream>

#include <fmt/format.h>

#include "tests/support/picture.hpp"
#include "tests/support/setting.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

constexpr std::size_t bullets_with_paths = 16;

std::string text_between(const std::string& text, const std::string& from, const std::string& to) {
  const std::size_t start = text.find(from);
  if (start == std::string::npos) return {};
  return text.substr(start + from.size(), text.find(to, start + from.size()) - start - from.size());
}

class PatternBook : public Scripted {
 protected:
  void load_section(const std::string& section) {
    const std::string weapon = text_between(section, "[weapons.", "]");
    const std::string shooter = weapon.empty() ? "" : ", weapon = '" + weapon + "'";
    load({{"game.toml", R"(
            scripts.rules = "rules.lua"
            arena = { width = 640, height = 640 }
            player = { radius = 12, speed = 200, health = 60000, join_protection = 0, weapon = "gun" }
            weapons.gun = { bullet = "shot", shots_per_second = 1 }
            bullets.shot = { lifetime = 1, radius = 1, damage = 0 }
            enemies.boss = { move = "stand", radius = 16, health = 1)" +
                            shooter + " }\n" + text_between(section, "```toml", "```")},
          {"rules.lua", text_between(section, "```lua", "```")}});
    join(0, Vec::units(600, 320));
    spawn(world(), "boss", Vec::units(320, 320));
  }

  std::string draw() {
    const auto point = [](Vec at) {
      return fmt::format("{} {}", at.x.raw / Fixed::one, at.y.raw / Fixed::one);
    };
    std::map<std::uint32_t, std::string> paths;
    std::string bullets;
    for (int tick = 1; tick <= 150; ++tick) {
      run();
      bullets.clear();
      for (const Picture::Bullet& bullet : picture_of(world()).bullets) {
        bullets += "M" + point(bullet.position) + "h0";
        if (bullet.id.value >= bullets_with_paths) continue;
        std::string& path = paths[bullet.id.value];
        if (path.empty() || tick % 6 == 0)
          path += (path.empty() ? "M" : "L") + point(bullet.position);
      }
    }
    std::string lines;
    for (const auto& [id, path] : paths) lines += path;
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 640" width="240" height="240">
<rect width="640" height="640" fill="#11151c"/>
<path d="{}" fill="none" stroke="#5b6b85" stroke-width="2.5"/>
<circle cx="320" cy="320" r="16" fill="#ff6b6b"/>
<circle cx="600" cy="320" r="12" fill="#5ad1ff"/>
<path d="{}" stroke="#ffd166" stroke-width="11" stroke-linecap="round"/>
</svg>
)",
        lines, bullets);
  }
};

TEST_F(PatternBook, EachPatternsCodeDrawsItsPicture) {
  const std::string docs = VOLLEY_SOURCE_DIR "/docs/";
  const std::string page = read_file(docs + "patterns.md");
  int pictures = 0;
  for (std::size_t at = 0; (at = page.find("\n## ", at + 1)) != std::string::npos; ++pictures) {
    const std::string section = page.substr(at, page.find("\n## ", at + 1) - at);
    const std::string file = docs + "images/" + text_between(section, "](images/", ")");
    load_section(section);
    const std::string picture = draw();
    EXPECT_GE(world().bullet_group.active, 20U) << file << failure();
    if (setting("VOLLEY_REDRAW", 0) != 0) std::ofstream(file) << picture;
    EXPECT_EQ(read_file(file), picture) << file;
  }
  EXPECT_EQ(pictures, 6);
}

}  // namespace
}  // namespace volley::test
