find_package(prometheus-cpp CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

volley_library(pool
  SOURCES pool/caps.cpp pool/slot_table.cpp pool/stats.cpp)

volley_library(sim
  SOURCES sim/bullets/deferred_actions.cpp sim/behaviours/table.cpp sim/bullets/lifecycle.cpp sim/bullets/chains.cpp
          sim/collision/narrow_phase.cpp sim/collision/broad_phase.cpp sim/definitions/demand.cpp sim/entities/effects.cpp sim/entities/enemies.cpp sim/bullets/move_block.cpp
          sim/collision/grid.cpp sim/bullets/hit_sets.cpp sim/collision/hits.cpp sim/entities/leavers.cpp sim/bullets/legs.cpp
          sim/bullets/patterns.cpp sim/entities/pickups.cpp
          sim/entities/places.cpp sim/entities/players.cpp sim/bullets/redirection.cpp
          sim/state_hash.cpp sim/step.cpp sim/collision/sweep.cpp
          sim/entities/tactics.cpp sim/collision/targets.cpp sim/collision/rewind_history.cpp sim/entities/waves.cpp sim/entities/weapons.cpp sim/world.cpp
  PUBLIC volley_motion volley_pool Boost::headers)
# As one unit, so that the passes can inline what they call.
set_target_properties(volley_sim PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

volley_library(content
  SOURCES content/weapon_kinds.cpp content/entity_kinds.cpp content/game_file.cpp content/game_folder.cpp
          content/level.cpp content/network.cpp content/pool_limits.cpp content/problems.cpp
          content/scripts.cpp content/section.cpp
          content/text_file.cpp content/toml_files.cpp content/values.cpp
          content/tiled/element.cpp content/tiled/json.cpp content/tiled/map.cpp
          content/tiled/shapes.cpp content/tiled/tile_data.cpp content/tiled/tilesets.cpp
          content/tiled/wall_list.cpp content/tiled/xml.cpp
  PUBLIC volley_sim
  PRIVATE volley_link Boost::json fmt::fmt pugixml::pugixml tomlplusplus::tomlplusplus ZLIB::ZLIB)

volley_library(replication
  SOURCES replication/delivery/send_list.cpp replication/delivery/budget.cpp replication/relevancy/cache.cpp
          replication/replicator.cpp replication/relevancy/interest.cpp replication/delivery/replication_state.cpp
          replication/relevancy/scan.cpp replication/lookup.cpp replication/encoding/messages.cpp
          replication/encoding/packet_writer.cpp replication/encoding/records.cpp replication/relevancy/cull.cpp
          replication/delivery/prioritizer.cpp replication/relevancy/views.cpp
  PUBLIC volley_sim volley_wire)
set_target_properties(volley_replication PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(script)
add_subdirectory(replay)
add_subdirectory(host)

add_subdirectory(http)
add_subdirectory(cli)

add_executable(volley-server main.cpp)
target_link_libraries(volley-server PRIVATE volley_cli)

# The server looks for its bundled games in ../share/volley/games, built or installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/volley)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/games ${PROJECT_BINARY_DIR}/share/volley/games SYMBOLIC)
install(TARGETS volley-server DESTINATION bin)
install(DIRECTORY games DESTINATION share/volley)
