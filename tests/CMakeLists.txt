find_package(benchmark CONFIG REQUIRED)
find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

# clang-tidy looks for its settings beside the unity files.
configure_file(.clang-tidy . COPYONLY)

volley_library(test_support
  SOURCES support/games.cpp support/match.cpp support/picture.cpp support/random_arsenal.cpp
          support/session_client.cpp support/simulated_network.cpp support/temporary_folder.cpp
  PUBLIC volley_client_library volley_content volley_host Boost::json GTest::gmock spdlog::spdlog)
target_compile_definitions(volley_test_support PUBLIC VOLLEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(volley_test_support PRIVATE -O1)

volley_library(test_main SOURCES support/main.cpp PUBLIC volley_test_support)
target_compile_options(volley_test_main PRIVATE -O0)
# SDL2 defines this for its users, and a precompiled header serves only units that agree on it.
target_compile_definitions(volley_test_support PUBLIC _REENTRANT)
target_precompile_headers(volley_test_main PRIVATE
  <filesystem> <fstream> <thread> <boost/json.hpp> <gmock/gmock.h> support/match.hpp)

# Tests only drive the product, so optimising them costs more time than it saves.
function(volley_compile_as_test target)
  target_compile_options(${target} PRIVATE -O0)
  target_precompile_headers(${target} REUSE_FROM volley_test_main)
endfunction()

# volley_tests(NAME [PREFIX text] SOURCES file... [PRIVATE target...]) makes a GoogleTest program.
function(volley_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PREFIX" "SOURCES;PRIVATE")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE volley_test_main ${arg_PRIVATE})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  volley_compile_as_test(${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_PREFIX "${arg_PREFIX}")
endfunction()

volley_tests(unit_tests
  SOURCES unit/protocol/channel_test.cpp unit/protocol/handshake_test.cpp
          unit/protocol/motion_test.cpp unit/protocol/open_place_test.cpp
          unit/protocol/platform_test.cpp unit/protocol/token_test.cpp
          unit/protocol/wire_test.cpp unit/client/url_test.cpp
          unit/server/collision_test.cpp unit/server/golden_test.cpp unit/server/pool_model_test.cpp
          unit/server/pool_test.cpp unit/server/recycling_test.cpp unit/server/session_pool_test.cpp
          unit/server/timing_test.cpp unit/server/entity_parts_test.cpp unit/server/state_hash_test.cpp
          unit/server/hit_rules_test.cpp unit/server/movement_test.cpp unit/server/walls_test.cpp
          unit/server/weapon_test.cpp unit/server/world_test.cpp unit/server/arsenal_file_test.cpp
          unit/server/game_file_test.cpp
          unit/server/arsenal_replication_test.cpp unit/server/bad_client_test.cpp
          unit/server/map_test.cpp unit/server/replication_test.cpp unit/server/rooms_test.cpp
          unit/client/replica_test.cpp
  PRIVATE volley_cli volley_client_net PkgConfig::sodium rapidcheck rapidcheck_gtest)
# Two units, so that a change to one test does not compile them all.
set_target_properties(unit_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 15)

volley_tests(netcode_tests
  SOURCES unit/netcode/budget_test.cpp unit/netcode/clock_test.cpp unit/netcode/fair_hits_test.cpp
          unit/netcode/interest_test.cpp unit/netcode/prediction_test.cpp
          unit/netcode/reconnection_test.cpp unit/netcode/swarm_test.cpp)

volley_tests(script_tests
  SOURCES unit/scripts/between_passes_test.cpp unit/scripts/components_test.cpp unit/scripts/endings_test.cpp
          unit/scripts/replay_test.cpp unit/scripts/rules_test.cpp
          unit/scripts/sandbox_test.cpp unit/scripts/scripted_rooms_test.cpp unit/scripts/steering_test.cpp
          unit/scripts/closing_test.cpp unit/scripts/fair_play_test.cpp
          unit/scripts/random_games_test.cpp unit/scripts/scale_test.cpp unit/scripts/teleport_test.cpp
  PRIVATE ZLIB::ZLIB)
set_target_properties(script_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 8)

volley_tests(world_tests
  SOURCES unit/world/dungeon_test.cpp unit/world/entities_test.cpp unit/world/fields_test.cpp
          unit/world/handling_test.cpp
          unit/world/keys_test.cpp unit/world/lua_test.cpp unit/world/markings_test.cpp
          unit/world/navigation_test.cpp unit/world/prediction_test.cpp)

volley_tests(pattern_tests
  SOURCES unit/patterns/announcing_test.cpp unit/patterns/bandwidth_test.cpp
          unit/patterns/book_test.cpp unit/patterns/compact_wire_test.cpp
          unit/patterns/courses_test.cpp unit/patterns/distant_screen_test.cpp)

volley_tests(portability_tests
  SOURCES unit/client/trajectory_digest_test.cpp unit/client/udp_network_test.cpp
  PRIVATE volley_client_net)

# The golden hash again, with the simulation compiled at the levels that this build does not use.
set(simulation_sources)
foreach(library volley_motion volley_pool volley_sim)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(sources ${library} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/)
  list(APPEND simulation_sources ${sources})
endforeach()
foreach(level O0 O3)
  if(level STREQUAL "O3" AND CMAKE_BUILD_TYPE STREQUAL "Release")
    continue()
  endif()
  add_library(simulation_${level} OBJECT ${simulation_sources})
  target_include_directories(simulation_${level} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(simulation_${level} PRIVATE -${level} -fno-sanitize=all)
  volley_tests(golden_${level} PREFIX ${level}. SOURCES unit/server/golden_test.cpp PRIVATE simulation_${level})
  set_target_properties(simulation_${level} golden_${level} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()

volley_library(test_processes
  SOURCES integration/process.cpp integration/running_server.cpp
  PUBLIC volley_test_support volley_client_net Boost::json)
target_compile_definitions(volley_test_processes PUBLIC
  VOLLEY_SERVER="$<TARGET_FILE:volley-server>" VOLLEY_CLIENT="$<TARGET_FILE:volley-client>")
volley_compile_as_test(volley_test_processes)

volley_tests(integration_tests
  SOURCES
          integration/bad_input_test.cpp integration/http_test.cpp integration/keys_test.cpp
          integration/games_test.cpp integration/play_test.cpp integration/scripts_test.cpp
          integration/waking_test.cpp
  PRIVATE volley_test_processes)
add_dependencies(integration_tests volley-server volley-client)

volley_tests(tuning_tests
  SOURCES unit/tuning/advice_test.cpp unit/tuning/bots_test.cpp unit/tuning/coroutines_test.cpp
          unit/tuning/plain_lua_test.cpp unit/tuning/typos_test.cpp unit/tuning/verdict_test.cpp
          unit/tuning/watch_test.cpp integration/offline_test.cpp
  PRIVATE volley_http volley_offline volley_test_processes)
add_dependencies(tuning_tests volley-server)

volley_tests(input_tests
  SOURCES limits/game_limits_test.cpp limits/map_limits_test.cpp limits/replay_limits_test.cpp
          unit/client/definitions_test.cpp unit/server/saved_files_test.cpp
  PRIVATE volley_test_processes volley_platform ZLIB::ZLIB)
target_compile_definitions(input_tests PRIVATE $<$<BOOL:${VOLLEY_SANITIZE}>:VOLLEY_SANITIZE>)
add_dependencies(input_tests volley-server)

# It replaces operator new, malloc and realloc, so its users are programs of their own.
add_library(allocation_counter OBJECT integration/allocation_counter.cpp)
target_include_directories(allocation_counter PRIVATE ${PROJECT_SOURCE_DIR})
target_link_options(allocation_counter INTERFACE LINKER:--wrap=realloc,--wrap=malloc)

volley_tests(allocation_tests
  SOURCES integration/allocation_test.cpp integration/out_of_memory_test.cpp
  PRIVATE allocation_counter volley_client_net)

add_subdirectory(backend)
add_subdirectory(bench)
add_subdirectory(embedding)
add_subdirectory(fuzz)
add_subdirectory(operations)
add_subdirectory(web)
add_subdirectory(compatibility)
