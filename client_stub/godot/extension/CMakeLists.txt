# It has the C API inside it, so that the add-on is one library for each system.
add_library(volley_godot MODULE
  bullet_meshes.cpp extension.cpp methods.cpp records.cpp variant.cpp
  ../../c_api/bullet_columns.cpp $<TARGET_OBJECTS:volley_client>)
target_link_libraries(volley_godot PRIVATE volley_client_net Boost::json)
target_compile_definitions(volley_godot PRIVATE VOLLEY_EXPORTS)
volley_export_only_the_api(volley_godot)
