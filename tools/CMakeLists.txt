# What the command, the tests and the benchmarks share: the frame loops, compiled once, and the demo scene.
file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(gbuf_common STATIC ${common_sources})
set_source_files_properties(common/shader_instances.cpp PROPERTIES COMPILE_OPTIONS -O0)  # it runs for milliseconds
target_include_directories(gbuf_common PUBLIC .)
target_link_libraries(gbuf_common PUBLIC gbuf::compiled)

# The runner and the shader compiler. The command builds without them, and `gbuf test` then says so.
if(GBUF_GPU_TESTS OR GBUF_BENCHMARKS)
  set(vulkan_need REQUIRED)
endif()
find_package(Vulkan ${vulkan_need})
find_package(glslang ${vulkan_need})
if(Vulkan_FOUND AND glslang_FOUND)
  add_library(gbuf_runner STATIC vulkan/gpu.cpp vulkan/compiler.cpp)
  target_compile_options(gbuf_runner PRIVATE -O0)
  target_compile_definitions(gbuf_runner INTERFACE GBUF_HAVE_VULKAN)
  target_link_libraries(gbuf_runner PRIVATE gbuf::gbuf Vulkan::Headers glslang::SPIRV glslang::glslang
                                            glslang::glslang-default-resource-limits ${CMAKE_DL_LIBS})
endif()

if(GBUF_COMMAND)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(OpenEXR REQUIRED)
  find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
  find_library(DEFLATE_LIBRARY NAMES libdeflate.a deflate REQUIRED)

  file(GLOB command_sources CONFIGURE_DEPENDS command/*.cpp)
  add_executable(gbuf_command ${command_sources})
  set_target_properties(gbuf_command PROPERTIES OUTPUT_NAME gbuf)
  target_include_directories(gbuf_command SYSTEM PRIVATE ${STB_INCLUDE_DIR})
  target_link_libraries(gbuf_command PRIVATE gbuf_common CLI11::CLI11 nlohmann_json::nlohmann_json OpenEXR::OpenEXR
                                             ${DEFLATE_LIBRARY} $<TARGET_NAME_IF_EXISTS:gbuf_runner>)
endif()

if(GBUF_GPU_TESTS OR GBUF_BENCHMARKS)
  add_library(gbuf_vulkan STATIC vulkan/shader.cpp)
  target_compile_definitions(gbuf_vulkan PUBLIC GBUF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(gbuf_vulkan PUBLIC gbuf_common gbuf_runner)
endif()

if(GBUF_TESTS OR GBUF_BENCHMARKS)
  add_library(gbuf_batches STATIC batches/batches.cpp)
  target_link_libraries(gbuf_batches PUBLIC gbuf_common)
endif()
