pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)

# In the order in which they need each other.
set(runtime_modules context frozen order metatables coroutines printing library typos json events timers
                    components things members api hooks testing)
set(runtime_entries)
foreach(module IN LISTS runtime_modules)
  file(READ runtime/${module}.lua source)
  string(APPEND runtime_entries "{\"${module}\", R\"lua(${source})lua\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/${module}.lua)
endforeach()
file(CONFIGURE OUTPUT runtime_modules.inc CONTENT "@runtime_entries@" @ONLY)

volley_library(script
  SOURCES actor_natives.cpp arguments.cpp backend_natives.cpp bot_natives.cpp bounded_patterns.cpp bullet_natives.cpp exact_math.cpp
          field_natives.cpp json.cpp known_things.cpp library_natives.cpp lua_heap.cpp lua_rules.cpp
          map_natives.cpp match.cpp order_natives.cpp pool_natives.cpp query.cpp room_natives.cpp sandbox.cpp
          script_context.cpp test_natives.cpp thing_index.cpp thing_indexer.cpp thing_natives.cpp
          timer_queue.cpp traceback.cpp trial.cpp warning_natives.cpp watchdog.cpp world_natives.cpp
  PUBLIC volley_sim
  PRIVATE volley_content volley_link Boost::json fmt::fmt PkgConfig::lua utf8cpp)
target_include_directories(volley_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# A fused multiply and add rounds differently, and only some processors have one.
target_compile_options(volley_script PRIVATE -ffp-contract=off -O2)
# The annotations are for `volley-server new` to copy, built or installed.
configure_file(volley.lua ${PROJECT_BINARY_DIR}/share/volley/volley.lua COPYONLY)
install(FILES volley.lua DESTINATION share/volley)
