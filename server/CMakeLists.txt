find_package(prometheus-cpp CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

volley_library(pool
  SOURCES pool/gate.cpp pool/slot_table.cpp pool/stats.cpp)

volley_library(sim
  SOURCES sim/appointments.cpp sim/behaviours/table.cpp sim/bullets.cpp sim/chains.cpp
          sim/close_look.cpp sim/contacts.cpp sim/demand.cpp sim/effects.cpp sim/enemies.cpp sim/flight.cpp
          sim/grid.cpp sim/hit_sets.cpp sim/hits.cpp sim/leavers.cpp sim/legs.cpp
          sim/patterns.cpp sim/pickups.cpp
          sim/places.cpp sim/players.cpp sim/redirection.cpp
          sim/state_hash.cpp sim/step.cpp sim/sweep.cpp
          sim/tactics.cpp sim/targets.cpp sim/trails.cpp sim/waves.cpp sim/weapons.cpp sim/world.cpp
  PUBLIC volley_motion volley_pool Boost::headers)
# As one unit, so that the passes can inline what they call.
set_target_properties(volley_sim PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

volley_library(content
  SOURCES content/arsenal.cpp content/cast.cpp content/game_file.cpp content/game_folder.cpp
          content/level.cpp content/network.cpp content/pool_limits.cpp content/problems.cpp
          content/scripts.cpp content/section.cpp
          content/text_file.cpp content/toml_files.cpp content/values.cpp
          content/tiled/element.cpp content/tiled/json.cpp content/tiled/map.cpp
          content/tiled/shapes.cpp content/tiled/tile_data.cpp content/tiled/tilesets.cpp
          content/tiled/wall_list.cpp content/tiled/xml.cpp
  PUBLIC volley_sim
  PRIVATE volley_link Boost::json fmt::fmt pugixml::pugixml tomlplusplus::tomlplusplus ZLIB::ZLIB)

volley_library(replication
  SOURCES replication/agenda.cpp replication/budget.cpp replication/checklist.cpp
          replication/feed.cpp replication/interest.cpp replication/ledger.cpp
          replication/lookout.cpp replication/lookup.cpp replication/messages.cpp
          replication/packet_writer.cpp replication/records.cpp replication/sieve.cpp
          replication/triage.cpp replication/views.cpp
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
