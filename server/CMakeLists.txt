find_package(prometheus-cpp CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

volley_library(pool
  SOURCES pool/caps.cpp pool/slot_table.cpp pool/stats.cpp)

volley_library(sim
  SOURCES sim/behaviours/table.cpp sim/bullets/chains.cpp sim/bullets/deferred_actions.cpp
          sim/bullets/hit_sets.cpp sim/bullets/legs.cpp sim/bullets/lifecycle.cpp
          sim/bullets/move_block.cpp sim/bullets/patterns.cpp sim/bullets/plans.cpp
          sim/bullets/redirection.cpp
          sim/collision/broad_phase.cpp sim/collision/grid.cpp sim/collision/hits.cpp
          sim/collision/narrow_phase.cpp sim/collision/point_grid.cpp
          sim/collision/rewind_history.cpp sim/collision/sweep.cpp
          sim/collision/targets.cpp sim/definitions/demand.cpp sim/entities/entity_pool.cpp
          sim/entities/lifecycle.cpp sim/entities/parts/table.cpp sim/entities/parts/tactics.cpp
          sim/entities/passes.cpp sim/entities/pickup_spots.cpp sim/entities/placements.cpp
          sim/entities/places.cpp sim/entities/players.cpp sim/entities/sensors.cpp
          sim/entities/shots.cpp sim/entities/waves.cpp sim/navigation/crowd.cpp
          sim/navigation/flow_field.cpp sim/navigation/nav_grid.cpp sim/navigation/navigation.cpp
          sim/state_hash.cpp sim/step.cpp sim/world.cpp
  PUBLIC volley_motion volley_pool Boost::headers)

volley_library(content
  SOURCES content/client_state.cpp content/entity_kinds.cpp content/game_file.cpp
          content/game_folder.cpp content/level.cpp content/network.cpp content/pool_limits.cpp
          content/problems.cpp content/scripts.cpp content/section.cpp content/setting.cpp
          content/text_file.cpp
          content/tiled/element.cpp content/tiled/json.cpp content/tiled/map.cpp
          content/tiled/markings.cpp content/tiled/objects.cpp content/tiled/selector.cpp
          content/tiled/shapes.cpp content/tiled/templates.cpp content/tiled/tile_data.cpp
          content/tiled/tilesets.cpp content/tiled/wall_list.cpp content/tiled/xml.cpp
          content/toml_files.cpp content/values.cpp content/weapon_kinds.cpp
  PUBLIC volley_sim
  PRIVATE volley_link Boost::json fmt::fmt pugixml::pugixml tomlplusplus::tomlplusplus ZLIB::ZLIB)

volley_library(replication
  SOURCES replication/delivery/budget.cpp replication/delivery/lookup.cpp
          replication/delivery/prioritizer.cpp replication/delivery/replication_state.cpp
          replication/delivery/send_list.cpp replication/encoding/messages.cpp
          replication/encoding/packet_writer.cpp replication/encoding/welcome.cpp
          replication/reckoning/bullets.cpp replication/reckoning/entities.cpp
          replication/reckoning/fields.cpp replication/records.cpp replication/relevancy/cache.cpp
          replication/relevancy/cull.cpp replication/relevancy/interest.cpp
          replication/relevancy/scan.cpp replication/relevancy/views.cpp replication/replicator.cpp
  PUBLIC volley_sim volley_wire)

volley_library(advice
  SOURCES advice/leaks.cpp advice/remedies.cpp advice/verdict.cpp
  PUBLIC volley_content
  PRIVATE fmt::fmt)

add_subdirectory(script)
add_subdirectory(results)
add_subdirectory(replay)
add_subdirectory(host)

add_subdirectory(offline)
add_subdirectory(http)
add_subdirectory(cli)
volley_optimise_less(1 volley_advice volley_agones volley_cli volley_offline volley_results)
volley_optimise_less(2 volley_http volley_replay volley_websocket)

add_executable(volley-server main.cpp)
target_link_libraries(volley-server PRIVATE volley_cli)

# The server looks for its bundled games in ../share/volley/games, built or installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/volley)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/games ${PROJECT_BINARY_DIR}/share/volley/games SYMBOLIC)
install(TARGETS volley-server DESTINATION bin)
install(DIRECTORY games example_backend DESTINATION share/volley USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
# ./dev web makes the page.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/volley/web DESTINATION share/volley OPTIONAL)
