# The client's tests that need no server code, for .ci/engines to run under Wine.
set(googletest /usr/src/googletest)
add_library(googletest OBJECT ${googletest}/googletest/src/gtest-all.cc
  ${googletest}/googlemock/src/gmock-all.cc ${googletest}/googlemock/src/gmock_main.cc)
target_include_directories(googletest SYSTEM
  PUBLIC ${googletest}/googletest/include ${googletest}/googlemock/include
  PRIVATE ${googletest}/googletest ${googletest}/googlemock)
target_compile_options(googletest PRIVATE -O0 -w)

add_executable(client_tests
  ../support/simulated_network.cpp ../unit/client/definitions_test.cpp
  ../unit/client/trajectory_digest_test.cpp ../unit/client/udp_network_test.cpp
  ../unit/client/url_test.cpp ../unit/protocol/channel_test.cpp ../unit/protocol/handshake_test.cpp
  ../unit/protocol/motion_test.cpp ../unit/protocol/token_test.cpp ../unit/protocol/wire_test.cpp)
target_link_libraries(client_tests PRIVATE volley_client_net googletest sodium)

add_executable(native_frames ../web/native_frames.cpp ../compatibility/conversation.cpp)
target_link_libraries(native_frames PRIVATE volley_client volley_client_library Boost::json)
volley_optimise_less(0 client_tests native_frames)
