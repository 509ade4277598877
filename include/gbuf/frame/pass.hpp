// One kernel's pass over a frame: gathers its streams, and checks them.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/schedule.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// Each `add` gives the kernel its next cursor. The first fault is kept, and `run` reports it before any write.
class Pass {
 public:
  GBUF_INLINE Pass(Extent extent, const Options& options) : extent_(extent), options_(options) {}

  GBUF_COLD void fail(Error error) {
    if (!error_) error_ = std::move(error);
  }
  void require(const Status& status) {
    if (!status) fail(status.error());
  }

  GBUF_INLINE void skip() {
    next_stream(Access::read);
    traffic_.complete = false;
  }

  /// An image for a kernel that is compiled for the format `expected`.
  GBUF_INLINE void add(std::string_view subject, const ImageView& view, Format expected, Access access = Access::read) {
    if (fault_of(view, extent_) != ViewFault::none) refuse(subject, view);
    Stream& stream = next_stream(access);
    stream.format = &info_of(view.format);
    stream.kernel_format = expected;
    stream.in_place = view.format == expected || (view.format == Format::d32_float && expected == Format::r32_float);
    stream.memory[0] = {const_cast<std::byte*>(view.data), stream.format->bytes, view.pitch, 0};
    traffic_.in_place = traffic_.in_place && stream.in_place;
    note(stream.memory[0]);
  }

  void add_optional(std::string_view subject, const ImageView& view, Format expected, Access access = Access::read) {
    if (view.absent()) skip();
    else add(subject, view, expected, access);
  }

  /// One cursor for each vector or lone plane in `planes`. Says whether any of them has memory.
  template <class Planes>
  GBUF_INLINE bool add_planes(std::string_view subject, const Planes& planes, Access access) {
    bool any_memory = false;
    for_each_group(
        planes,
        [&]<class Group>(const Group& group, std::string_view name) GBUF_LAMBDA {
          Stream& stream = next_stream(access);
          constexpr std::size_t size = component_count<Group>;
          unroll<size>([&](auto c) GBUF_LAMBDA { describe(name, component(group, c), access, stream.memory[c]); });
          any_memory = classify<size>(stream) || any_memory;
        },
        subject);
    return any_memory;
  }

  template <class Kernel>
  GBUF_INLINE Status run(Runs runs, const void* context = nullptr) {
    return run(kernel_for<Kernel, Run&>(options_.path), runs, context);
  }

  /// The same for a kernel that the caller has chosen. A template, so that only a unit that runs one compiles it.
  template <class Later = void>
  GBUF_INLINE Status run(void (*kernel)(Run&), Runs runs, const void* context) {
    const Rows rows = options_.rows.within(extent_);
    if (!is_usable(options_, extent_)) fail(validate(options_, extent_).error());
    if (error_) return *error_;
    const Schedule schedule({streams_.data(), used_}, traffic_, extent_, rows, runs);
    tally_ = schedule.execute<Later>(kernel, context, options_);
    return Done{};
  }

  [[nodiscard]] GBUF_INLINE Extent extent() const { return extent_; }

  /// The sum of what the kernel counted.
  [[nodiscard]] std::size_t tally() const { return tally_; }

 private:
  GBUF_INLINE Stream& next_stream(Access access) {
    Stream& stream = streams_[used_++];
    stream.format = nullptr;
    stream.planes = 0;
    stream.access = access;
    stream.in_place = false;
    return stream;
  }

  GBUF_INLINE void note(const Strided& part) {
    traffic_.pixel_bytes += part.step;
    if (part.data != nullptr && part.pitch != static_cast<std::ptrdiff_t>(part.step * extent_.width))
      traffic_.tight = false;
  }

  GBUF_COLD void refuse(std::string_view subject, const ImageView& view) { require(validate(view, extent_, subject)); }

  template <class Element>
  GBUF_INLINE void describe(
      std::string_view name, const BasicPlane<Element>& plane, Access access, Strided& described) {
    described.data = reinterpret_cast<std::byte*>(const_cast<Element*>(plane.data));
    described.step = plane.step;
    described.pitch = static_cast<std::ptrdiff_t>(extent_.width * plane.step);
    described.constant = GBUF_BIT_CAST(std::uint32_t, plane.constant);
    const bool fits = plane.size == plane.unknown_size ||
                      (plane.step != 0 && plane.size == std::size_t{extent_.width} * extent_.height);
    if (plane.pitch != 0 || !fits || (access != Access::read && !plane.writable && plane.data != nullptr))
      apply_pitch_or_refuse(name, plane, access, described);
  }

  template <class Element>
  GBUF_COLD void apply_pitch_or_refuse(
      std::string_view name, const BasicPlane<Element>& plane, Access access, Strided& described) {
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
    // A range with a negative pitch starts with the bottom row; a bare pointer is to the top row, as in a view.
    if (plane.pitch < 0 && plane.size != plane.unknown_size && needed > 0 && !error_)
      described.data += (extent_.height - 1) * pitch;
    if (plane.pitch != 0) described.pitch = plane.pitch;
  }

  /// Finds whether the kernel can use these planes in place. Says whether any has memory.
  template <std::size_t Planes>
  GBUF_INLINE bool classify(Stream& stream) {
    const Strided& first = stream.memory[0];
    bool any_memory = false;
    bool planar = true;
    bool packed = Planes > 1 && first.data != nullptr;
    unroll<Planes>([&](auto c) GBUF_LAMBDA {
      const Strided& plane = stream.memory[c];
      any_memory = any_memory || plane.data != nullptr;
      planar = planar && plane.data != nullptr && plane.step == 4;
      packed = packed && plane.data == first.data + 4 * c && plane.step == 4 * Planes && plane.pitch == first.pitch;
    });
    stream.in_place = planar || packed;
    if (packed) {
      stream.format = &info_of(float_format<Planes>);
      note(first);
    } else if (any_memory || stream.reads()) {
      stream.planes = Planes;
      unroll<Planes>([&](auto c) GBUF_LAMBDA { note(stream.memory[c]); });
      if (!planar) traffic_.in_place = false;
    } else {
      traffic_.complete = false;
    }
    return any_memory;
  }

  Extent extent_;
  Options options_;
  std::array<Stream, most_cursors> streams_;
  std::size_t used_ = 0;
  Traffic traffic_;
  std::size_t tally_ = 0;
  std::optional<Error> error_;
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
