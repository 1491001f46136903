volley_library(host
  SOURCES rooms/catalog.cpp threads/worker_pool.cpp threads/dispatcher.cpp threads/wake_event.cpp threads/placement.cpp reports/room_picture.cpp
          transport/intent_queue.cpp rooms/lobby.cpp threads/mailbox.cpp rooms/room.cpp rooms/room_news.cpp rooms/room_report.cpp threads/worker_thread.cpp
          transport/udp_socket.cpp threads/worker.cpp
  PUBLIC volley_replay volley_replication volley_script Boost::headers
  PRIVATE volley_platform spdlog::spdlog)
set_target_properties(volley_host PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(transport/udp_socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
