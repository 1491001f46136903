volley_build_for_shared_library()

volley_library(client_library
  SOURCES library/bot.cpp library/bullet_table.cpp library/client.cpp library/clock.cpp
          library/definitions.cpp library/ending.cpp library/entity_table.cpp
          library/field_table.cpp library/flight.cpp library/forecast.cpp library/hunter.cpp
          library/intent_history.cpp library/local_player.cpp library/own_shots.cpp
          library/poor_network.cpp library/pose_track.cpp library/prediction.cpp library/replica.cpp
          library/room_state.cpp library/screen.cpp library/session.cpp
  PUBLIC volley_hunting volley_wire)

volley_library(client_net
  SOURCES net/http_client.cpp net/join.cpp net/resolver.cpp
          net/udp_network.cpp net/url.cpp
  PUBLIC volley_client_library volley_endpoint
  PRIVATE Boost::json Boost::url PkgConfig::cares)

volley_optimise_less(1 volley_client_net)

# Hidden visibility alone would still export the standard library's templates.
function(volley_export_only_the_api target)
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "")
  elseif(APPLE)
    target_link_options(${target} PRIVATE LINKER:-exported_symbol,_volley_*)
  else()
    target_link_options(${target} PRIVATE
      LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/c_api/exports.map)
  endif()
endfunction()

add_subdirectory(c_api)
if(VOLLEY_BUILD_GODOT)
  add_subdirectory(godot/extension)
endif()
if(VOLLEY_BUILD_CLI)
  # Apart, since the shared library has no use for it.
  volley_library(client_websocket SOURCES net/websocket_network.cpp PUBLIC volley_client_net)
  volley_optimise_less(1 volley_client_websocket)
  if(VOLLEY_BUILD_WINDOW)
    pkg_check_modules(sdl QUIET IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf)
  endif()
  if(VOLLEY_BUILD_WINDOW AND sdl_FOUND)
    add_subdirectory(window)
  endif()
  add_subdirectory(cli)
endif()
