volley_library(client_library
  SOURCES library/bot.cpp library/bulletin.cpp library/hunter.cpp
          library/bullet_table.cpp library/client.cpp library/clock.cpp
          library/definitions.cpp library/ending.cpp library/entity_table.cpp library/flight.cpp
          library/intent_history.cpp library/own_shots.cpp library/pilot.cpp library/pose_track.cpp
          library/prediction.cpp library/replica.cpp library/session.cpp
  PUBLIC volley_wire)
set_target_properties(volley_client_library PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

volley_library(client_net
  SOURCES net/http_client.cpp net/join.cpp net/poor_network.cpp net/udp_network.cpp net/url.cpp
  PUBLIC volley_client_library volley_shell
  PRIVATE Boost::json)

add_executable(volley-client
  cli/arena_picture.cpp cli/canvas.cpp cli/main.cpp cli/options.cpp cli/play.cpp cli/pool_table.cpp
  cli/summary.cpp cli/swarm.cpp cli/terminal.cpp cli/watch.cpp)
target_link_libraries(volley-client PRIVATE volley_client_net Boost::json CLI11::CLI11 fmt::fmt)
target_compile_definitions(volley-client PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}")
install(TARGETS volley-client DESTINATION bin)
