volley_library(host
  SOURCES intent_queue.cpp lobby.cpp mailbox.cpp room.cpp station.cpp
          udp_socket.cpp worker.cpp
  PUBLIC volley_replication Boost::headers
  PRIVATE volley_shell spdlog::spdlog)
