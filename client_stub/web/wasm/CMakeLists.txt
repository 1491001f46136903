# The C API as volley.wasm, from the same sources as the shared library. ./dev web configures it.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(VolleyWasm LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../../)
file(STRINGS ${root}CMakeLists.txt project_line REGEX "^project")
string(REGEX MATCH "[0-9.]+" version "${project_line}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(features -mbulk-memory -mnontrapping-fptoint)
add_compile_options(-O2 -flto -fno-exceptions -fno-rtti -fvisibility=hidden ${features}
                    -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    -Wno-missing-designated-field-initializers -Werror)
add_compile_definitions(NDEBUG VOLLEY_EXPORTS VOLLEY_VERSION="${version}"
                        FLATBUFFERS_LOCALE_INDEPENDENT=0)

# The compiler must not see the rest of the system's headers.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(library flatbuffers utf8)
  file(CREATE_LINK /usr/include/${library} ${headers}/${library} SYMBOLIC)
endforeach()
foreach(schema packets messages)
  set(header ${headers}/protocol/schema/${schema}_generated.h)
  add_custom_command(
    OUTPUT ${header}
    COMMAND flatc --cpp --scoped-enums --gen-mutable -o ${headers}/protocol/schema
            ${root}protocol/schema/${schema}.fbs
    DEPENDS ${root}protocol/schema/${schema}.fbs
    VERBATIM)
  list(APPEND generated ${header})
endforeach()
add_custom_target(schemas DEPENDS ${generated})
include_directories(${root})
include_directories(SYSTEM ${headers})

include(${root}cmake/libsodium.cmake)
target_compile_definitions(sodium PRIVATE HAVE_GETENTROPY _WASI_EMULATED_SIGNAL)
link_libraries(sodium)

add_executable(volley ${root}client_stub/c_api/bullet_columns.cpp columns.cpp host.cpp)
foreach(folder protocol/motion protocol/link protocol/wire client_stub/library client_stub/c_api)
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${root}${folder}/*.cpp)
  # What only a server, bots or an operating system needs, and what is compiled above.
  list(FILTER sources EXCLUDE REGEX "/(server|handshake|packet_builder|bot|hunter|native|bullet_columns)\\.cpp$")
  add_library(${name} OBJECT ${sources})
  add_dependencies(${name} schemas)
  target_link_libraries(volley PRIVATE ${name})
endforeach()
# It has the loops over the bullets.
target_compile_options(volley PRIVATE -O3 -fno-lto -msimd128)
set_target_properties(volley PROPERTIES SUFFIX .wasm UNITY_BUILD OFF)
# With a plain -O2, clang would also run any wasm-opt that the machine happens to have.
target_link_options(volley PRIVATE LINKER:-O2,--lto-O2 -flto -fno-exceptions ${features} -mexec-model=reactor
  LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all,--stack-first,-z,stack-size=262144)
