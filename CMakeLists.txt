cmake_minimum_required(VERSION 4.4)

file(STRINGS include/gbuf/config.hpp version_line REGEX "define GBUF_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(gbuf VERSION ${version} LANGUAGES CXX DESCRIPTION "The G-buffer encodings and deferred lighting of shipped games")

# All off by default, so that using or installing the library needs no other package. The presets turn them on.
option(GBUF_COMMAND "Build the gbuf command" OFF)
option(GBUF_TESTS "Build the library's tests" OFF)
option(GBUF_GPU_TESTS "Build the Vulkan tests" OFF)
option(GBUF_BENCHMARKS "Build the benchmarks" OFF)
option(GBUF_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
find_package(Threads REQUIRED)

add_library(gbuf INTERFACE)
add_library(gbuf::gbuf ALIAS gbuf)
target_include_directories(gbuf INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(gbuf INTERFACE cxx_std_20)
target_compile_options(gbuf INTERFACE $<$<CXX_COMPILER_ID:MSVC>:/utf-8 /bigobj>)
target_link_libraries(gbuf INTERFACE Threads::Threads)

if(GBUF_COMMAND OR GBUF_TESTS OR GBUF_GPU_TESTS OR GBUF_BENCHMARKS)
  # The programs are C++23. The headers stay C++20, which is what the engines that include them compile as.
  set(CMAKE_CXX_STANDARD 23)
  set(CMAKE_CXX_STANDARD_REQUIRED ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(gbuf_warnings -Wall -Wextra -Wconversion -Wshadow -Wpedantic)
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:${gbuf_warnings}>")
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)  # it takes a unity build's sources for headers
endif()
if((GBUF_COMMAND OR GBUF_GPU_TESTS OR GBUF_BENCHMARKS) AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
   AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "The command, GPU tests and benchmarks need GCC 16, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}")
endif()
include(cmake/gbuf-compiled.cmake)
gbuf_add_compiled(${PROJECT_SOURCE_DIR}/include)
if(GBUF_COMMAND OR GBUF_TESTS OR GBUF_GPU_TESTS OR GBUF_BENCHMARKS)
  add_subdirectory(tools)
endif()
if(GBUF_TESTS OR GBUF_GPU_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GBUF_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(GBUF_INSTALL)
  include(cmake/install.cmake)
endif()
