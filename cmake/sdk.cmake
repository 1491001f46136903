# Packs what the presets `windows` and `linux` have built. ./dev sdk runs it as a script.
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/..)
file(STRINGS ${root}/CMakeLists.txt project_line REGEX "^project")
string(REGEX MATCH "[0-9.]+" version "${project_line}")
set(client ${root}/client_stub)
set(windows ${root}/build/windows)
set(linux ${root}/build/linux)
set(stage ${root}/build/sdk)
file(REMOVE_RECURSE ${stage})
file(MAKE_DIRECTORY ${root}/build/packages)

function(pack name folder)
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E tar cf ${root}/build/packages/volley-${version}-${name}.zip --format=zip ${folder}
    WORKING_DIRECTORY ${stage} COMMAND_ERROR_IS_FATAL ANY)
  message("build/packages/volley-${version}-${name}.zip")
endfunction()

set(to ${stage}/volley)
file(COPY ${windows}/bin/volley_client.dll ${windows}/bin/volley-client.exe DESTINATION ${to}/bin)
file(COPY ${windows}/client_stub/c_api/libvolley_client.dll.a DESTINATION ${to}/lib)
file(COPY ${client}/c_api/volley.h DESTINATION ${to}/include)
file(COPY ${client}/csharp/Volley/ DESTINATION ${to}/csharp)
file(COPY ${client}/c_api/sample/first_shot.c ${client}/csharp/Sample/ DESTINATION ${to}/sample)
file(COPY ${windows}/THIRD_PARTY.txt DESTINATION ${to})
pack(windows-x64 volley)

set(to ${stage}/addons/volley)
file(COPY ${client}/godot/addons/volley/ ${windows}/THIRD_PARTY.txt DESTINATION ${to})
file(COPY ${windows}/lib/volley_godot.dll ${linux}/lib/libvolley_godot.so DESTINATION ${to}/bin)
pack(godot addons)

file(COPY ${client}/godot/demo/ ${stage}/addons DESTINATION ${stage}/volley-dungeon)
pack(dungeon-demo volley-dungeon)

set(to ${stage}/com.volley.client)
configure_file(${client}/csharp/Unity/package.json ${to}/package.json @ONLY)
file(COPY ${windows}/THIRD_PARTY.txt DESTINATION ${to})
file(COPY ${client}/csharp/Volley/ ${client}/csharp/Unity/Volley.asmdef DESTINATION ${to}/Runtime)
file(COPY ${windows}/bin/volley_client.dll DESTINATION ${to}/Runtime/Plugins/x86_64)
file(COPY_FILE ${linux}/lib/libvolley_client.so ${to}/Runtime/Plugins/x86_64/libvolley_client.so)
pack(unity com.volley.client)
