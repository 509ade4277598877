// Batches: texel stores and loads, format conversion, and any formula, over many values at once.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/pass.hpp>

namespace gbuf::inline GBUF_ABI {
namespace kernel {

template <Format From, Format To>
struct Convert {
  template <class Register>
  static GBUF_INLINE void run(Run& run) {
    with_route<Register>(run, [&]<class Route>(Route route) GBUF_LAMBDA {
      using T = paired::Several<Register, Route::lean ? 2 : 1>;
      const auto cursors = run.take<2>();
      for (std::size_t i = 0, count = run.count; i < count; i += T::width)
        write<To>(cursors[1], i, read<From, T>(cursors[0], i, route), route);
    });
  }
};

/// Runs the conversion between an image and N floats. Each format of up to `MostChannels` has a kernel of its own,
/// which takes time to compile; the others are staged.
template <Access ImageAccess, std::size_t MostChannels, class Planes>
Status convert_planes(const ImageView& image, const Planes& planes, const Options& options) {
  constexpr Format floats = float_format<component_count<Planes>>;
  constexpr bool loads = ImageAccess == Access::read;
  const Format format = info_of(image.format).channel_count() > MostChannels ? Format::rgba32_float : image.format;
  Pass pass({image.width, image.height}, options);
  if (loads) pass.add("image", image, format);
  const bool any_memory = pass.add_planes("values", planes, loads ? Access::write : Access::read);
  if (!loads) pass.add("image", image, format, Access::write);
  if (loads && !any_memory) pass.fail({"values", "has no memory to write to"});
  void (*kernel)(Run&) = nullptr;
  unroll<all_formats.size()>([&](auto f) GBUF_LAMBDA {
    constexpr Format known = all_formats[f].format;
    if constexpr (all_formats[f].channel_count() <= MostChannels || known == Format::rgba32_float) {
      if (format == known)
        kernel = kernel_for<Convert<loads ? known : floats, loads ? floats : known>, Run&>(options.path);
    }
  });
  return pass.run(kernel, Runs::any_length, nullptr);
}

/// Interleaved floats and texels whose channels are all alike need no shuffling: both are one long channel.
template <Access ImageAccess, class Planes>
Status convert_planes_or_channel(const ImageView& image, const Planes& planes, const Options& options) {
  static_assert(Vector<Planes> || std::is_same_v<Planes, Plane>, "gbuf: pass interleaved(range) or Plane(range)");
  constexpr std::size_t size = component_count<Planes>;
  // Storing one number as a colour is rare, and not worth a dozen kernels.
  constexpr std::size_t most_channels = ImageAccess == Access::write && size == 1 ? 2 : 4;
  const FormatInfo& info = info_of(image.format);
  Plane flat = component<0>(planes);
  bool uniform = size > 1 && flat.data != nullptr && flat.step == 4 * size && image.width <= ~0U / 4;
  unroll<size>([&](auto c) {
    const Plane& plane = component(planes, c);
    uniform = uniform && plane.data == flat.data + c && plane.step == flat.step && plane.pitch == flat.pitch &&
              info.channels[c].storage == info.channels[0].storage &&
              static_cast<std::size_t>(info.channels[c].offset) * size == 8 * info.bytes * c;
  });
  if (!uniform || (flat.size != Plane::unknown_size && flat.size != std::size_t{image.width} * image.height))
    return convert_planes<ImageAccess, most_channels>(image, planes, options);
  for (const FormatInfo& single : all_formats) {
    if (single.has(1) || single.channels[0].storage != info.channels[0].storage) continue;
    flat.step = 4;
    if (flat.size != Plane::unknown_size) flat.size *= size;
    return convert_planes<ImageAccess, 1>(
        {image.data, static_cast<std::uint32_t>(image.width * size), image.height, single.format, image.pitch}, flat,
        options);
  }
  return convert_planes<ImageAccess, most_channels>(image, planes, options);
}

template <class Body>
struct Transform {
  template <class T>
  static GBUF_INLINE void run(Run& run) {
    apply<T>(run, SignatureOf<Body, T>{});
  }

  template <class T, class Output, class... Params>
  static GBUF_INLINE void apply(Run& run, detail::Signature<Output, Params...> /*signature*/) {
    constexpr std::size_t count_of_groups = (groups<Output>() + ... + groups<Params>());
    static_assert(
        count_of_groups <= most_cursors, "gbuf: a batch takes at most 64 numbers and vectors, results included");
    const auto cursors = run.take<count_of_groups>();
    for (std::size_t i = 0, count = run.count; i < count; i += T::width) {
      std::size_t next = 0;
      const auto load = [&]<class P>(std::type_identity<P>) GBUF_LAMBDA {
        P value{};
        for_each_group(value,
            [&]<class V>(V& group, std::string_view) GBUF_LAMBDA { group = read_value<V, T>(cursors[next++], i); });
        return value;
      };
      const Call<T, Output> call{load(std::type_identity<Params>{})...};  // braces, for left-to-right order
      for_each_group(call.output, [&](const auto& group, std::string_view) GBUF_LAMBDA {
        const Cursor& cursor = cursors[next++];
        if (cursor.present()) write_value<T>(cursor, i, group);
      });
    }
  }

  template <class T, class Output>
  struct Call {
    Output output;
    template <class... Args>
    GBUF_INLINE explicit Call(const Args&... args) : output(Body{}.template operator()<T>(args...)) {}
  };

  template <class Value>
  static constexpr std::size_t groups() {
    std::size_t count = Record<Value> && !Vector<Value> ? 0 : 1;
    if constexpr (Record<Value> && !Vector<Value>)
      unroll<field_count<Value>>([&](auto f) { count += groups<FieldType<Value, f>>(); });
    return count;
  }
};

}  // namespace kernel

/// What a shader would load from each texel, into a vector of 2 to 4 planes, or one Plane for red alone.
template <class Planes>
Status load_texels(const ImageView& image, const Planes& values, const Options& options = {}) {
  return kernel::convert_planes_or_channel<kernel::Access::read>(image, values, options);
}

/// What a render target would keep of these shader outputs. Missing components are (0, 0, 0, 1).
template <class Planes>
Status store_texels(const Planes& values, const MutableImageView& image, const Options& options = {}) {
  return kernel::convert_planes_or_channel<kernel::Access::write>(image, values, options);
}

/// Loads each texel of one image and stores it in another of the same size.
template <Format Through = Format::rgba32_float>
Status convert(const ImageView& from, const MutableImageView& to, const Options& options = {}) {
  kernel::Pass pass({from.width, from.height}, options);
  pass.add("source", from, Through);
  pass.add("destination", to, Through, kernel::Access::write);
  return pass.run<kernel::Convert<Through, Through>>(kernel::Runs::any_length);
}

/// A formula over `extent` values: `transform(brdf::ggx, {count}, {}, results, nh_values, 0.1f)`. Each argument is
/// a constant, a range of floats, or what `interleaved` gives.
template <class Body, class R, class... Params>
Status transform(const Formula<Body, detail::Signature<R, Params...>>& formula, Extent extent, const Options& options,
    const Same<PlanesFor<Unwrapped<R>>>& results, const Same<PlanesFor<Unwrapped<Params>>>&... arguments) {
  kernel::Pass pass(extent, options);
  std::size_t index = 0;
  (pass.add_planes(formula.info.arguments()[index++], arguments, kernel::Access::read), ...);
  if (!pass.add_planes("results", results, kernel::Access::write)) pass.fail({"results", "has no memory to write to"});
  return pass.run<kernel::Transform<Body>>(kernel::Runs::any_length);
}

}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
