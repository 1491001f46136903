add_subdirectory(../agones ../agones)

find_package(pugixml CONFIG REQUIRED)

volley_library(cli
  SOURCES allocator.cpp cgroups.cpp check.cpp cores.cpp forced_exit.cpp games.cpp keys.cpp
          level_picture.cpp log_format.cpp log_quota.cpp logging.cpp memory_headroom.cpp
          offline.cpp options.cpp output_folder.cpp reloader.cpp result_store.cpp
          serve.cpp starter.cpp web_port.cpp
  PUBLIC volley_content volley_host volley_platform
  PRIVATE volley_agones volley_http volley_offline Boost::json CLI11::CLI11 pugixml::pugixml spdlog::spdlog)
target_compile_definitions(volley_cli PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}")
