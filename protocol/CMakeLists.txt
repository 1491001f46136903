volley_build_for_shared_library()

set(schemas packets messages)
set(generated_root ${PROJECT_BINARY_DIR}/generated)
foreach(schema IN LISTS schemas)
  set(header ${generated_root}/protocol/schema/${schema}_generated.h)
  add_custom_command(
    OUTPUT ${header}
    COMMAND flatbuffers::flatc --cpp --scoped-enums --gen-mutable
            -o ${generated_root}/protocol/schema ${CMAKE_CURRENT_SOURCE_DIR}/schema/${schema}.fbs
    DEPENDS schema/${schema}.fbs
    VERBATIM)
  list(APPEND generated_headers ${header})
endforeach()
add_library(volley_schema INTERFACE ${generated_headers})
target_include_directories(volley_schema SYSTEM INTERFACE ${generated_root})
target_link_libraries(volley_schema INTERFACE flatbuffers::flatbuffers)

volley_library(motion
  SOURCES motion/angle.cpp motion/arc.cpp motion/arena.cpp motion/fan.cpp motion/geometry.cpp motion/obstacles.cpp
          motion/open_place.cpp motion/path.cpp motion/trajectory.cpp motion/walk.cpp
          motion/walls.cpp motion/weapon.cpp)

volley_library(hunting SOURCES hunting/strategy.cpp PUBLIC volley_motion)

volley_library(link
  SOURCES link/acks.cpp link/address.cpp link/backlog.cpp link/channel.cpp link/client.cpp
          link/crypto.cpp link/handshake.cpp link/packet.cpp link/reliable.cpp link/server.cpp
          link/ticket.cpp link/token.cpp
  PUBLIC Boost::headers
  # The target gained its namespace in utfcpp 4.
  PRIVATE PkgConfig::sodium $<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp>)
if(MINGW)
  # Its assert is declared as returning, so GCC warns of overflows that asserts rule out.
  target_compile_options(volley_link PRIVATE -Wno-stringop-overflow)
endif()

volley_library(wire
  SOURCES wire/codec.cpp wire/codec_checks.cpp wire/compact.cpp wire/packet_builder.cpp wire/own.cpp
    wire/packets.cpp
  PUBLIC volley_link volley_motion volley_schema)

# The part of `platform` that the client library needs, on any system.
volley_library(endpoint
  SOURCES platform/address_text.cpp platform/endpoint.cpp
  PUBLIC volley_link Boost::headers Threads::Threads)
if(WIN32)
  # With completion ports, Asio would start threads.
  target_compile_definitions(volley_endpoint PUBLIC BOOST_ASIO_DISABLE_IOCP _WIN32_WINNT=0x0A00)
  target_link_libraries(volley_endpoint PUBLIC ws2_32 mswsock)
endif()

if(VOLLEY_BUILD_SERVER OR VOLLEY_BUILD_CLI)
  volley_library(platform
    SOURCES platform/process.cpp platform/secret_file.cpp
    PUBLIC volley_endpoint
    PRIVATE $<$<BOOL:${WIN32}>:winmm>)
endif()
