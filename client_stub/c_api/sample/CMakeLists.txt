# A project of its own. It takes an installed Volley, or with -DVOLLEY_GIT=URL fetches and builds one.
cmake_minimum_required(VERSION 3.25)
project(FirstShot LANGUAGES C)

if(VOLLEY_GIT)
  include(FetchContent)
  FetchContent_Declare(Volley GIT_REPOSITORY ${VOLLEY_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(Volley)
else()
  find_package(Volley 0.1 REQUIRED)
endif()

add_executable(first_shot first_shot.c)
target_link_libraries(first_shot PRIVATE Volley::client)
