find_package(CURL 7.87 REQUIRED)

volley_library(results
  SOURCES destination.cpp outbox.cpp post.cpp sender.cpp writer.cpp
  PUBLIC volley_link spdlog::spdlog
  PRIVATE CURL::libcurl PkgConfig::sodium ZLIB::ZLIB)
