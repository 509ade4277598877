# A user's project. HOW is find_package, FetchContent or add_subdirectory.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(HOW STREQUAL "find_package")
  find_package(gbuf 1.0 REQUIRED)
elseif(HOW STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(gbuf GIT_REPOSITORY ${FROM} GIT_TAG main)
  FetchContent_MakeAvailable(gbuf)
else()
  add_subdirectory(${FROM} gbuf)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gbuf::gbuf)
