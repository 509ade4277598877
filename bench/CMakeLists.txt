find_package(benchmark REQUIRED)

# gbuf is built with the preset's plain -O2, and the peers with their best flags.
add_library(gbuf_peers STATIC peers/libraries.cpp peers/limit.cpp peers/plain.cpp peers/plain_games.cpp)
target_compile_options(gbuf_peers PRIVATE -O3 -march=native -ffast-math)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(gbuf_peers PRIVATE -mprefer-vector-width=512)
endif()
target_link_libraries(gbuf_peers PRIVATE benchmark::benchmark)

# The peers are optional. `tools/dev bench` puts those from conda-forge in build/peers.
set(peer_prefix ${PROJECT_SOURCE_DIR}/build/peers)
find_package(glm QUIET)
find_package(meshoptimizer QUIET HINTS ${peer_prefix})
find_program(ISPC_COMPILER ispc HINTS ${peer_prefix}/bin)
set(missing "")
if(glm_FOUND)
  target_compile_definitions(gbuf_peers PRIVATE GBUF_HAVE_GLM)
  target_link_libraries(gbuf_peers PRIVATE glm::glm)
else()
  list(APPEND missing GLM)
endif()
if(meshoptimizer_FOUND)
  target_compile_definitions(gbuf_peers PRIVATE GBUF_HAVE_MESHOPTIMIZER)
  target_link_libraries(gbuf_peers PRIVATE meshoptimizer::meshoptimizer)
else()
  list(APPEND missing meshoptimizer)
endif()
if(ISPC_COMPILER)
  add_custom_command(OUTPUT lighting.o DEPENDS peers/lighting.ispc
    COMMAND ${ISPC_COMPILER} -O3 --pic --woff --target=host --opt=fast-math --math-lib=fast
            ${CMAKE_CURRENT_SOURCE_DIR}/peers/lighting.ispc -o lighting.o)
  target_sources(gbuf_peers PRIVATE lighting.o)
  target_compile_definitions(gbuf_peers PRIVATE GBUF_HAVE_ISPC)
else()
  list(APPEND missing ISPC)
endif()
list(JOIN missing ", " missing)

add_executable(gbuf_bench main.cpp workload.cpp packing.cpp lighting.cpp frame_jobs.cpp calls.cpp)
target_compile_definitions(gbuf_bench PRIVATE GBUF_MISSING_PEERS="${missing}")
target_link_libraries(gbuf_bench PRIVATE gbuf_peers gbuf_batches gbuf_vulkan benchmark::benchmark)

add_executable(gbuf_gpu_pass gpu_pass.cpp)
target_link_libraries(gbuf_gpu_pass PRIVATE gbuf_vulkan)

foreach(level O0 O2 O3)
  add_executable(gbuf_own_loop_${level} own_loop.cpp)
  target_compile_options(gbuf_own_loop_${level} PRIVATE -${level} -ffp-contract=off $<$<STREQUAL:${level},O3>:-march=native>)
  target_link_libraries(gbuf_own_loop_${level} PRIVATE gbuf::gbuf benchmark::benchmark)
endforeach()
set_target_properties(gbuf_own_loop_O0 gbuf_own_loop_O3 PROPERTIES UNITY_BUILD OFF)  # so that lint reads it once
