# The tests here are the .mjs files, which .ci/web runs. This is their native client.
add_executable(native_frames native_frames.cpp ../compatibility/conversation.cpp)
target_link_libraries(native_frames PRIVATE volley_test_rig)
set_target_properties(native_frames PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
volley_compile_as_test(native_frames)
