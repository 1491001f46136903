add_library(volley_client SHARED
  bullet_items.cpp connection.cpp event_builder.cpp frame_lists.cpp game_lists.cpp
  host_network.cpp native.cpp volley.cpp)
add_library(Volley::client ALIAS volley_client)
target_link_libraries(volley_client PRIVATE volley_client_net Boost::json)
target_compile_definitions(volley_client PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}")
set_target_properties(volley_client PROPERTIES
  EXPORT_NAME client DEFINE_SYMBOL VOLLEY_EXPORTS
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# Its users see <volley.h>, and none of the private headers beside it.
configure_file(volley.h ${PROJECT_BINARY_DIR}/include/volley.h COPYONLY)
target_include_directories(volley_client INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

volley_export_only_the_api(volley_client)
