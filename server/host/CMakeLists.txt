volley_library(host
  SOURCES reports/room_picture.cpp
          transport/control_messages.cpp transport/intent_queue.cpp transport/udp_socket.cpp
          rooms/bot_senses.cpp rooms/bots.cpp rooms/catalog.cpp rooms/lobby.cpp
          rooms/match_runner.cpp rooms/message_relay.cpp
          rooms/room.cpp rooms/room_figures.cpp rooms/seats.cpp rooms/snapshot_sender.cpp
          rooms/time_share.cpp
          threads/clock.cpp threads/dispatcher.cpp threads/mailbox.cpp threads/placement.cpp
          threads/room_scheduler.cpp threads/wake_event.cpp threads/worker.cpp
          threads/worker_pool.cpp threads/worker_thread.cpp
  PUBLIC volley_hunting volley_replay volley_replication volley_script Boost::headers
  PRIVATE volley_platform Boost::json spdlog::spdlog)

# Apart, since Beast takes long to compile.
volley_library(websocket
  SOURCES transport/websocket.cpp transport/websocket_transport.cpp
  PUBLIC volley_host)
