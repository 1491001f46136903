set(generated ${PROJECT_BINARY_DIR}/generated/server/replay)
add_custom_command(
  OUTPUT ${generated}/replay_generated.h
  COMMAND flatbuffers::flatc --cpp --scoped-enums -o ${generated} ${CMAKE_CURRENT_SOURCE_DIR}/replay.fbs
  DEPENDS replay.fbs
  VERBATIM)
add_custom_target(volley_replay_schema DEPENDS ${generated}/replay_generated.h)

volley_library(replay
  SOURCES disk_writer.cpp bounds.cpp playback.cpp recorder.cpp records.cpp rerun.cpp
          steps.cpp stored_game.cpp
  PUBLIC volley_results volley_schema volley_script
  PRIVATE volley_content volley_link Boost::json spdlog::spdlog ZLIB::ZLIB)
add_dependencies(volley_replay volley_replay_schema)
