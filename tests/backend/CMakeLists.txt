volley_tests(backend_tests
  SOURCES ../operations/backend.cpp example_test.cpp http_clients_test.cpp kick_test.cpp
          outbox_test.cpp profile_routes_test.cpp profiles_test.cpp report_rules_test.cpp
          spectators_test.cpp
  PRIVATE volley_test_processes)
add_dependencies(backend_tests volley-server volley-client)

# These put faults between the real server and the example backend.
find_package(Python3 3.10 REQUIRED)
file(STRINGS delivery.py cases REGEX "def test_")
list(TRANSFORM cases REPLACE ".*def test_([a-z0-9_]+).*" "\\1")
foreach(case IN LISTS cases)
  add_test(NAME Delivery.${case}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/delivery.py Delivery.test_${case})
  set_tests_properties(Delivery.${case} PROPERTIES ENVIRONMENT
    "VOLLEY_BUILT_SERVER=$<TARGET_FILE:volley-server>;VOLLEY_BUILT_CLIENT=$<TARGET_FILE:volley-client>")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS delivery.py)
