set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(step_benchmark bullet_floor.cpp step_benchmark.cpp)
target_link_libraries(step_benchmark PRIVATE
  volley_client_library volley_content benchmark::benchmark_main)
target_compile_definitions(step_benchmark PRIVATE VOLLEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The floor may use all that this processor has, which the shipped simulation may not.
set_source_files_properties(bullet_floor.cpp PROPERTIES COMPILE_OPTIONS -march=native
                            SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(bulk_benchmark bulk_benchmark.cpp)
target_link_libraries(bulk_benchmark PRIVATE volley_test_support)
target_compile_options(bulk_benchmark PRIVATE -O0)

add_executable(path_benchmark path_benchmark.cpp)
target_link_libraries(path_benchmark PRIVATE volley_test_support)
target_compile_options(path_benchmark PRIVATE -O0)

add_executable(network_floor network_floor.cpp)
target_link_libraries(network_floor PRIVATE PkgConfig::sodium)

add_executable(witness witness.cpp)
target_link_libraries(witness PRIVATE volley_client_net Boost::json)
