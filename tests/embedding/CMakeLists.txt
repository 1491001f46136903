volley_library(test_rig SOURCES rig.cpp PUBLIC volley_test_support Volley::client)
volley_compile_as_test(volley_test_rig)

add_executable(first_shot ${PROJECT_SOURCE_DIR}/client_stub/c_api/sample/first_shot.c)
target_link_libraries(first_shot PRIVATE Volley::client)
# A sanitized library needs the run-time of the C++ compiler, which may not be the C compiler's.
target_compile_options(first_shot PRIVATE -fno-sanitize=all)
set_target_properties(first_shot PROPERTIES LINKER_LANGUAGE CXX
  C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

volley_tests(embedding_tests
  SOURCES bad_calls_test.cpp events_test.cpp frame_test.cpp joining_test.cpp resolver_test.cpp
          own_transport_test.cpp rules_test.cpp world_test.cpp
  PRIVATE allocation_counter volley_test_rig volley_test_processes)
target_compile_definitions(embedding_tests PRIVATE
  VOLLEY_SAMPLE="$<TARGET_FILE:first_shot>" VOLLEY_LIBRARY="$<TARGET_FILE:volley_client>"
  VOLLEY_NM="${CMAKE_NM}")
add_dependencies(embedding_tests first_shot volley-client volley-server)
if(TARGET volley_window)
  target_sources(embedding_tests PRIVATE window_test.cpp)
  target_link_libraries(embedding_tests PRIVATE volley_window)
endif()

add_executable(client_benchmark client_benchmark.cpp)
target_link_libraries(client_benchmark PRIVATE volley_test_rig benchmark::benchmark spdlog::spdlog)
set_target_properties(client_benchmark PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
