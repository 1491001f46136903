cmake_minimum_required(VERSION 3.25)
project(Volley VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "An authoritative multiplayer server for 2D games full of bullets")

# A project that includes this one gets the client library alone, unless it asks for more.
option(VOLLEY_BUILD_SERVER "Build volley-server" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_BUILD_CLI "Build volley-client" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_BUILD_WINDOW "Give volley-client its window, if SDL2 and SDL2_ttf are found" ON)
include(CMakeDependentOption)
cmake_dependent_option(VOLLEY_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL}
                       "VOLLEY_BUILD_SERVER;VOLLEY_BUILD_CLI" OFF)
option(VOLLEY_BUILD_GODOT "Build the Godot add-on's extension" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_SELF_CONTAINED "Compile the client's dependencies into it" OFF)
option(VOLLEY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(VOLLEY_FUZZ "Instrument for libFuzzer, and offer volley_fuzzer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Each target is one unit. Boost's headers are then compiled once for it, and its small functions are
# inlined into each other. So file-local names must differ within a target.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  # Assertions guard invariants and cost little, so release builds keep them.
  set(CMAKE_CXX_FLAGS_RELEASE -O3)
  find_program(VOLLEY_CCACHE ccache)
  if(VOLLEY_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without this setting, ccache passes over what uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${VOLLEY_CCACHE})
  endif()
endif()

if(MSVC)
  add_compile_options(/utf-8 /bigobj /DNOMINMAX /DWIN32_LEAN_AND_MEAN)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers)
endif()
if(VOLLEY_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(VOLLEY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Threads REQUIRED)
if(VOLLEY_SELF_CONTAINED)
  include(cmake/self_contained.cmake)
else()
  find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json url)
  find_package(FlatBuffers CONFIG REQUIRED NAMES FlatBuffers Flatbuffers flatbuffers)
  find_package(PkgConfig REQUIRED)
  find_package(utf8cpp CONFIG REQUIRED)
  pkg_check_modules(cares REQUIRED IMPORTED_TARGET libcares)
  pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
  if(VOLLEY_BUILD_SERVER OR VOLLEY_BUILD_CLI)
    find_package(CLI11 CONFIG REQUIRED)
    find_package(fmt CONFIG REQUIRED)
  endif()
endif()

# volley_library(NAME SOURCES file... [PUBLIC target...] [PRIVATE target...]) makes volley_NAME.
function(volley_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(volley_${name} STATIC ${arg_SOURCES})
  target_include_directories(volley_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(volley_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# For targets whose time goes into compiling Beast, CLI11 or GoogleTest, and not into running. They
# get that level of optimisation, or none under the sanitizers.
function(volley_optimise_less level)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${VOLLEY_SANITIZE}>,-O0,-O${level}>)
  endforeach()
endfunction()

# For a folder whose code ends up in libvolley_client. Hidden, it is as fast as in a program.
macro(volley_build_for_shared_library)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
endmacro()

add_subdirectory(protocol)
add_subdirectory(client_stub)
if(VOLLEY_BUILD_SERVER)
  add_subdirectory(server)
endif()
include(cmake/install.cmake)

if(VOLLEY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
elseif(VOLLEY_SELF_CONTAINED AND WIN32)
  add_subdirectory(tests/windows EXCLUDE_FROM_ALL)
endif()
