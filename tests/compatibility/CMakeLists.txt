set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(releases 0.1.0 0.2.0)

volley_library(test_releases SOURCES conversation.cpp surface.cpp PUBLIC volley_test_processes)
volley_compile_as_test(volley_test_releases)
add_dependencies(volley_test_releases volley-server volley-client)

volley_tests(compatibility_tests SOURCES releases_test.cpp PRIVATE volley_test_releases)
string(JOIN "\",\"" quoted ${releases})
target_compile_definitions(compatibility_tests PRIVATE
  VOLLEY_RELEASES="${quoted}" VOLLEY_CALLERS="${CMAKE_CURRENT_BINARY_DIR}")

# Each is compiled with its own release's header, and linked to this build's library.
foreach(release IN LISTS releases)
  add_executable(caller-${release} ${release}/caller.c)
  target_link_libraries(caller-${release} PRIVATE Volley::client)
  target_compile_options(caller-${release} PRIVATE -fno-sanitize=all)
  set_target_properties(caller-${release} PROPERTIES LINKER_LANGUAGE CXX C_STANDARD 99 C_EXTENSIONS OFF)
  add_dependencies(compatibility_tests caller-${release})
endforeach()

add_executable(record_release record_release.cpp)
target_link_libraries(record_release PRIVATE volley_test_releases)
volley_compile_as_test(record_release)
