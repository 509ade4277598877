// Times the generated Elden Ring lighting pass against the hand-written one, on the GPU.
#include <iostream>

#include "hand_written.hpp"

int main() {
  using namespace gbuf;
  constexpr Extent extent{2560, 1440};
  const Frame<EldenRing> frame = demo::render<EldenRing>(extent, false).frame;
  const std::array shaders{bench::hand_written_lighting<EldenRing>(),
      vulkan::compile_lighting(vulkan::committed_shaders(false), EldenRing::name, 5, false),
      vulkan::compile_lighting(vulkan::committed_shaders(true), EldenRing::name, 5, true)};
  const std::uint32_t repeats = vulkan::device_info().lavapipe ? 1 : 50;
  std::cout << vulkan::device_info().description << "; median microseconds at " << to_string(extent)
            << "\nlights\ttarget\thand-written\tGLSL\tHLSL\n";
  for (const std::size_t lights : {1U, 4U}) {
    for (const Format format : {Format::rg11b10_float, Format::rgba32_float}) {
      Image lit(extent.width, extent.height, format);
      std::array<std::vector<double>, 3> seconds;
      for (std::size_t turn = 0; turn < 9; ++turn) {
        const auto times = bench::time_lighting(
            shaders[turn % 3], frame, demo::scene<EldenRing>(extent, lights, 0), lit, repeats);
        seconds[turn % 3].insert(seconds[turn % 3].end(), times.begin(), times.end());
      }
      std::cout << lights << '\t' << name_of(format);
      for (std::vector<double>& times : seconds) {
        std::sort(times.begin(), times.end());
        std::cout << '\t' << times[times.size() / 2] * 1e6;
      }
      std::cout << '\n';
    }
  }
}
