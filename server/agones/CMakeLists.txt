volley_library(agones
  SOURCES addresses.cpp agent.cpp room_counter.cpp sidecar.cpp
  PUBLIC volley_host Boost::json
  PRIVATE volley_platform spdlog::spdlog)
