// A libFuzzer target: whatever the reader accepts must be readable to its last texel, and survive a round trip.
#include <gbuf/frame/dds.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gbuf;
  const Format reading = size > 0 ? static_cast<Format>(data[size - 1]) : Format::unknown;
  const Result<ImageView> view = read_dds(std::as_bytes(std::span(data, size)), reading);
  if (!view) {
    if (view.error().cause.empty()) std::abort();
    return 0;
  }
  const std::vector<std::byte> copy = *write_dds(*view);
  const ImageView again = *read_dds(copy);
  const uint4 last = view->codes(view->width - 1, view->height - 1);
  if (again.format != view->format || again.codes(view->width - 1, view->height - 1) != last) std::abort();
  static_cast<void>(store_texel(view->format, load_texel(view->format, last)));
  return 0;
}
