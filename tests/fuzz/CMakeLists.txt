volley_library(fuzz_targets
  SOURCES conversation.cpp game_files.cpp handshake.cpp messages.cpp replay.cpp snapshots.cpp
          texts.cpp websocket.cpp
  PRIVATE volley_test_support volley_agones volley_client_net volley_http volley_platform)
volley_optimise_less(1 volley_fuzz_targets)

volley_tests(corpus_tests SOURCES corpus_test.cpp findings_test.cpp PRIVATE volley_fuzz_targets)

if(VOLLEY_FUZZ)
  # Only the product's own branches should guide the search.
  foreach(harness volley_fuzz_targets volley_test_support)
    target_compile_options(${harness} PRIVATE -fno-sanitize=fuzzer-no-link)
  endforeach()
  add_executable(volley_fuzzer fuzzer.cpp)
  target_link_libraries(volley_fuzzer PRIVATE volley_fuzz_targets spdlog::spdlog)
  target_link_options(volley_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
