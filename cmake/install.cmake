# What is installed beside the programs and the games, and the packages that cpack makes of it all.
# Nothing names the prefix, so an installed tree can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS volley_client EXPORT Volley)
install(FILES client_stub/c_api/volley.h TYPE INCLUDE)
install(DIRECTORY protocol/schema/ DESTINATION share/volley/schema FILES_MATCHING PATTERN *.fbs)
install(DIRECTORY client_stub/csharp/Volley/ DESTINATION share/volley/csharp
        FILES_MATCHING PATTERN *.cs)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Volley)
install(EXPORT Volley NAMESPACE Volley:: FILE VolleyConfig.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(VolleyConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/VolleyConfigVersion.cmake DESTINATION ${cmake_folder})

set(prefix_from_pkgconfig ${CMAKE_INSTALL_PREFIX})
cmake_path(RELATIVE_PATH prefix_from_pkgconfig BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
configure_file(cmake/volley_client.pc.in volley_client.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/volley_client.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_NAME volley)
  set(CPACK_PACKAGE_VENDOR ${PROJECT_NAME})
  set(CPACK_PACKAGE_CONTACT ${PROJECT_NAME} CACHE STRING "The maintainer that the .deb names")
  set(CPACK_PACKAGE_DESCRIPTION "The server with its games, the client, and the C library.")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_FILE_NAME volley-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # libcurl only recommends them, and an https --report-url needs them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates)
  if(TARGET volley_window)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
  endif()
  include(CPack)
endif()
