add_executable(volley-client
  arena_picture.cpp bots.cpp canvas.cpp main.cpp options.cpp pool_table.cpp summary.cpp swarm.cpp
  terminal.cpp watch.cpp)
target_link_libraries(volley-client PRIVATE
  volley_client_websocket volley_platform Boost::json CLI11::CLI11 fmt::fmt
  $<TARGET_NAME_IF_EXISTS:volley_window>)
target_compile_definitions(volley-client PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}")
volley_optimise_less(1 volley-client)
if(MSVC)
  target_sources(volley-client PRIVATE windows.manifest)
elseif(WIN32)
  enable_language(RC)
  file(CONFIGURE OUTPUT manifest.rc CONTENT "1 24 \"${CMAKE_CURRENT_SOURCE_DIR}/windows.manifest\"\n")
  target_sources(volley-client PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/manifest.rc)
endif()

file(RELATIVE_PATH libraries ${CMAKE_INSTALL_PREFIX}/bin ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(volley-client PROPERTIES INSTALL_RPATH $ORIGIN/${libraries})
install(TARGETS volley-client DESTINATION bin)
