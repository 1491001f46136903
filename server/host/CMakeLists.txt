volley_library(host
  SOURCES catalog.cpp crew.cpp dispatcher.cpp doorbell.cpp placement.cpp sketch.cpp
          intent_queue.cpp lobby.cpp mailbox.cpp room.cpp room_news.cpp room_report.cpp station.cpp
          udp_socket.cpp worker.cpp
  PUBLIC volley_replay volley_replication volley_script Boost::headers
  PRIVATE volley_shell spdlog::spdlog)
set_target_properties(volley_host PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(udp_socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
