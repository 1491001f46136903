volley_library(cli
  SOURCES check.cpp logging.cpp options.cpp serve.cpp
  PUBLIC volley_content volley_shell
  PRIVATE volley_http Boost::json CLI11::CLI11 spdlog::spdlog)
target_compile_definitions(volley_cli PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}")
