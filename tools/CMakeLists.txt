# What the command, the tests and the benchmarks share: the frame loops, compiled once, and the demo scene.
file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(gbuf_common STATIC ${common_sources})
target_include_directories(gbuf_common PUBLIC .)
target_link_libraries(gbuf_common PUBLIC gbuf::gbuf)

if(GBUF_COMMAND)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
  find_library(DEFLATE_LIBRARY NAMES libdeflate.a deflate REQUIRED)

  file(GLOB command_sources CONFIGURE_DEPENDS command/*.cpp)
  add_executable(gbuf_command ${command_sources})
  set_target_properties(gbuf_command PROPERTIES OUTPUT_NAME gbuf)
  target_include_directories(gbuf_command SYSTEM PRIVATE ${STB_INCLUDE_DIR})
  target_link_libraries(gbuf_command PRIVATE gbuf_common CLI11::CLI11 nlohmann_json::nlohmann_json ${DEFLATE_LIBRARY})
endif()
