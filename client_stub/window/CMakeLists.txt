volley_library(window
  SOURCES bullets.cpp camera.cpp controls.cpp effects.cpp entities.cpp hud.cpp mirror.cpp
          notices.cpp overlay.cpp painter.cpp scene.cpp sprites.cpp typeface.cpp window.cpp
  PUBLIC Volley::client PkgConfig::sdl
  PRIVATE Boost::json fmt::fmt)
target_compile_definitions(volley_window INTERFACE VOLLEY_HAS_WINDOW)
