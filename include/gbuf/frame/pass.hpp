// One kernel's pass over a frame: gathers its streams, and checks them.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/schedule.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// Each `add` gives the kernel its next cursor. The first fault is kept, and `run` reports it before any write.
class Pass {
 public:
  Pass(Extent extent, const Options& options) : extent_(extent), options_(options) { streams_.reserve(16); }

  void fail(Error error) {
    if (!error_) error_ = std::move(error);
  }
  void require(const Status& status) {
    if (!status) fail(status.error());
  }

  void skip() { streams_.emplace_back(); }

  /// An image for a kernel that is compiled for the format `expected`.
  void add(std::string_view subject, const ImageView& view, Format expected, Access access = Access::read) {
    require(validate(view, extent_, subject));
    Stream& stream = streams_.emplace_back(Stream{.access = access, .format = &info_of(view.format)});
    stream.in_place = view.format == expected || (view.format == Format::d32_float && expected == Format::r32_float);
    while (stream.kernel_channels < 4 && info_of(expected).has(stream.kernel_channels)) ++stream.kernel_channels;
    stream.memory[0] = {const_cast<std::byte*>(view.data), stream.format->bytes, view.pitch};
  }

  void add_optional(std::string_view subject, const ImageView& view, Format expected, Access access = Access::read) {
    if (view.absent()) skip();
    else add(subject, view, expected, access);
  }

  /// One cursor for each vector or lone plane in `planes`. Says whether any of them has memory.
  template <class Planes>
  bool add_planes(std::string_view subject, const Planes& planes, Access access) {
    bool any_memory = false;
    for_each_group(
        planes,
        [&](const auto& group, std::string_view name) {
          Stream stream{.access = access};
          for_each_leaf(
              [&](const auto& plane) { stream.memory[stream.planes++] = describe(name, plane, access); }, group);
          any_memory = add_group(stream) || any_memory;
        },
        subject);
    return any_memory;
  }

  /// Gives the sum of the kernel's tallies.
  template <class Kernel>
  Result<std::size_t> run(Runs runs, const void* context = nullptr) {
    return run(kernel_for<Kernel, Run&>(options_.path), runs, context);
  }

  /// The same for a kernel with one version for all paths.
  template <class Reader = Unpack, class Writer = Pack>
  Result<std::size_t> run(void (*kernel)(Run&), Runs runs, const void* context) {
    if (error_) return *error_;
    const Result<Rows> rows = validate(options_, extent_);
    if (!rows) return rows.error();
    return Schedule(streams_, extent_, *rows, runs)
        .execute({kernel, kernel_for<Reader, Restaging>(options_.path), kernel_for<Writer, Restaging>(options_.path),
                     context},
            options_);
  }

 private:
  template <class Element>
  Strided describe(std::string_view name, const BasicPlane<Element>& plane, Access access) {
    const std::size_t row = extent_.width * plane.step;
    const std::size_t pitch = plane.pitch == 0 ? row
                                               : static_cast<std::size_t>(plane.pitch < 0 ? -plane.pitch : plane.pitch);
    const std::size_t bytes = extent_.height == 0 ? 0 : (extent_.height - 1) * pitch + row;
    const std::size_t needed = plane.step == 0 ? 0 : (bytes + plane.step - 1) / plane.step;
    const auto fault = [&](const std::string& cause) { fail({std::string(name), cause}); };
    // A longer range without a pitch may be a wider frame, which would come out sheared.
    if (plane.size != plane.unknown_size && (plane.pitch == 0 ? plane.size != needed : plane.size < needed)) {
      fault("has " + std::to_string(plane.size) + " elements, but " + to_string(extent_) + " takes " +
            std::to_string(needed));
    }
    if (pitch < row)
      fault("has a pitch of " + std::to_string(plane.pitch) + " bytes, but a row takes " + std::to_string(row));
    if (plane.data != nullptr && access != Access::read && !plane.writable)
      fault("is an output, but its memory is const");
    auto* data = reinterpret_cast<std::byte*>(const_cast<Element*>(plane.data));
    // A range with a negative pitch starts with the bottom row; a bare pointer is to the top row, as in a view.
    if (plane.pitch < 0 && plane.size != plane.unknown_size && needed > 0 && !error_)
      data += (extent_.height - 1) * pitch;
    return {data, plane.step, plane.pitch == 0 ? static_cast<std::ptrdiff_t>(row) : plane.pitch,
        GBUF_BIT_CAST(std::uint32_t, plane.constant)};
  }

  bool add_group(Stream stream) {
    const Strided& first = stream.memory[0];
    bool any_memory = false;
    bool planar = true;
    bool packed = first.data != nullptr && first.step == 4 * stream.planes;
    for (std::size_t c = 0; c < stream.planes; ++c) {
      const Strided& plane = stream.memory[c];
      any_memory = any_memory || plane.data != nullptr;
      planar = planar && plane.data != nullptr && plane.step == 4;
      packed = packed && plane.data == first.data + 4 * c && plane.step == first.step && plane.pitch == first.pitch;
    }
    stream.in_place = planar || packed;
    if (packed && !planar) {
      stream.format = &info_of(stream.planes == 2   ? float_format<2>
                               : stream.planes == 3 ? float_format<3>
                                                    : float_format<4>);
      stream.planes = 0;
    }
    streams_.push_back(any_memory || stream.reads() ? stream : Stream{});
    return any_memory;
  }

  Extent extent_;
  Options options_;
  std::vector<Stream> streams_;
  std::optional<Error> error_;
};

inline Status status_of(const Result<std::size_t>& result) { return result ? Status(Done{}) : Status(result.error()); }

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
