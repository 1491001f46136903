# The tests that need Chromium or Prometheus are the .mjs files, which .ci/operations runs.
volley_tests(operations_tests
  SOURCES admission_test.cpp cores_test.cpp placement_test.cpp
          agones_rules_test.cpp
          backend.cpp sidecar_stand_in.cpp log_pipe.cpp
          agones_test.cpp backend_test.cpp drain_test.cpp listener_test.cpp telemetry_test.cpp
          workers_test.cpp flood_test.cpp log_test.cpp memory_test.cpp pacing_test.cpp
          time_jump_test.cpp results_test.cpp shortage_test.cpp slow_room_test.cpp web_test.cpp
  PRIVATE volley_agones volley_cli volley_http volley_test_processes spdlog::spdlog)
target_compile_definitions(operations_tests PRIVATE $<$<BOOL:${VOLLEY_SANITIZE}>:VOLLEY_SANITIZE>)
add_dependencies(operations_tests volley-server volley-client)
