volley_library(http
  SOURCES join.cpp listener.cpp message.cpp metrics.cpp routes.cpp
          stats.cpp
  PUBLIC volley_host
  PRIVATE volley_shell Boost::json prometheus-cpp::core)
