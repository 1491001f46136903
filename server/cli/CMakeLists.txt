add_subdirectory(../agones ../agones)

volley_library(cli
  SOURCES allocator.cpp cgroups.cpp check.cpp cores.cpp forced_exit.cpp games.cpp keys.cpp
          log_format.cpp log_quota.cpp logging.cpp memory_headroom.cpp options.cpp reloader.cpp
          serve.cpp starter.cpp
  PUBLIC volley_content volley_host volley_platform
  PRIVATE volley_agones volley_http Boost::json CLI11::CLI11 spdlog::spdlog)
target_compile_definitions(volley_cli PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}")
