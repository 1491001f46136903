volley_library(http
  SOURCES assets.cpp control.cpp fields.cpp history.cpp listener.cpp message.cpp metrics.cpp
          picture.cpp process_figures.cpp routes.cpp stats.cpp server_report.cpp
          web_gateway.cpp web_routes.cpp
  PUBLIC volley_advice volley_host volley_websocket
  PRIVATE volley_platform Boost::json Boost::url prometheus-cpp::core spdlog::spdlog utf8cpp)
target_compile_definitions(volley_http PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}"
  VOLLEY_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

# Each of these files becomes a row of the table in assets.cpp.
file(GLOB assets RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS inspector/* openapi.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
set(rows "")
foreach(asset IN LISTS assets)
  file(READ ${asset} content)
  string(APPEND rows "{\"/${asset}\", R\"asset(${content})asset\"},\n")
endforeach()
file(CONFIGURE OUTPUT assets/volley_assets.inc CONTENT "@rows@" @ONLY)
target_include_directories(volley_http PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets)
