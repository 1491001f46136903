# Builds libsodium's portable code as the target `sodium`, for a system that has no package of it.
include(FetchContent)
FetchContent_Declare(libsodium
  URL http://deb.debian.org/debian/pool/main/libs/libsodium/libsodium_1.0.18.orig.tar.gz
  URL_HASH SHA256=d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4)
FetchContent_MakeAvailable(libsodium)

enable_language(C)
set(sodium_root ${libsodium_SOURCE_DIR}/src/libsodium)
file(COPY ${libsodium_SOURCE_DIR}/builds/msvc/version.h DESTINATION ${sodium_root}/include/sodium)
file(GLOB_RECURSE sodium_sources ${sodium_root}/*.c)
add_library(sodium OBJECT EXCLUDE_FROM_ALL ${sodium_sources})
target_include_directories(sodium SYSTEM PUBLIC ${sodium_root}/include
                                         PRIVATE ${sodium_root}/include/sodium)
target_compile_definitions(sodium PUBLIC SODIUM_STATIC PRIVATE CONFIGURED NATIVE_LITTLE_ENDIAN)
target_compile_options(sodium PRIVATE -O2 -w -fno-strict-aliasing -fno-strict-overflow)
set_target_properties(sodium PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
