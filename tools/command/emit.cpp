// gbuf emit: the shader files, and RenderDoc's visualisers.
#include <gbuf/emit/shaders.hpp>
#include <iostream>

#include "arguments.hpp"
#include "display.hpp"

namespace gbuf::command {
namespace {

using emit::Traced;

constexpr std::string_view hlsl_main = R"(
Texture2DArray<float4> selected : register(RD_FLOAT_2D_ARRAY_BINDING);
uint4 RD_TexDim();
uint RD_SelectedMip();
uint RD_SelectedSliceFace();

float4 main(float4 position : SV_Position, float4 uv : TEXCOORD0) : SV_Target0 {
  uint2 size = max(RD_TexDim().xy >> RD_SelectedMip(), 1u);
  return float4(SHOW(selected.Load(int4(uv.xy * size, RD_SelectedSliceFace(), RD_SelectedMip()))), 1.0);
}
)";

constexpr std::string_view glsl_main = R"(
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
uint RD_SelectedMip();

#ifdef VULKAN
layout(binding = RD_FLOAT_2D_ARRAY_BINDING) uniform sampler2DArray selected;
uint RD_SelectedSliceFace();
#define AT(xy) ivec3(xy, RD_SelectedSliceFace())
#else
layout(binding = RD_FLOAT_2D_BINDING) uniform sampler2D selected;
#define AT(xy) ivec2(xy)
#endif

void main() {
  int mip = int(RD_SelectedMip());
  colour = vec4(SHOW(texelFetch(selected, AT(uv * vec2(textureSize(selected, mip).xy)), mip)), 1.0);
}
)";

template <class Value>
Vec3<Traced> colour_of(std::string_view property, const Value& value) {
  if constexpr (std::is_same_v<Value, UInt<Traced>>) {
    return display::palette(Traced::from_uint(value));
  } else if constexpr (component_count<Value> == 1) {
    return {value, value, value};
  } else if constexpr (component_count<Value> == 2) {
    return display::direction(Vec3<Traced>{value.x, value.y, 0.0f});
  } else {
    const display::Style style = display::style_of(property, 3, false);
    if (style == display::Style::colour) return value;
    return style == display::Style::normal ? display::direction(value) : display::tone_map(value);
  }
}

/// A visualiser sees one texture, so it cannot tell a pixel's class; each reading is a function of its own.
template <class G>
ShaderFile visualiser(std::size_t target, Language language) {
  emit::ShaderLibrary library(language);
  std::vector<std::string> choices;
  unroll<lane_count<G>>([&](auto l) {
    using At = detail::LaneAt<G, l>;
    if constexpr (At::has_property) {
      const LaneInfo& lane = lane_table<G>[l];
      const std::string name = "show::" + std::string(lane.property);
      if (lane.target != target || std::count(choices.begin(), choices.end(), emit::function_name(name)) > 0) return;
      const auto texel = emit::node(emit::Node::Kind::parameter, "texel", emit::type_of<Vec4<Traced>>());
      const auto value = At::lane.codec.template decode<Traced>(
          detail::channels_of<At::first, At::size>(emit::from_expression<Vec4<Traced>>(texel)));
      const std::string doc = std::string(lane.doc) +
                              (lane.condition.empty() ? "" : "; holds only in " + std::string(lane.condition)) + ". [" +
                              std::string(name_of(lane.evidence)) + "]";
      library.add({name, doc, {texel}, emit::to_expression(colour_of(lane.property, value))});
      choices.push_back(emit::function_name(name));
    }
  });
  const bool hlsl = language == Language::hlsl;
  return {emit::identifier(G::name) + "_" + target_name(target) + (hlsl ? ".hlsl" : ".glsl"),
      (hlsl ? "" : "#version 420 core\n") +
          emit::comment("A RenderDoc visualiser for " + std::string(G::title) + "'s " + target_name(target) +
                        ". Set SHOW to one of: " + joined(choices) + ".") +
          "#define SHOW " + choices[0] + "\n\n" + library.source({"show"}) + std::string(hlsl ? hlsl_main : glsl_main)};
}

}  // namespace

int run_emit(const Arguments& arguments) {
  const Language language = arguments.language == "hlsl" ? Language::hlsl : Language::glsl;
  std::vector<ShaderFile> files;
  if (arguments.visualisers) {
    if (arguments.output.empty()) throw Failure("--visualisers writes a file per target; give a folder with -o");
    for_each_game([&]<class G>(G) {
      for (std::size_t t = 0; t < target_count<G>; ++t) files.push_back(visualiser<G>(t, language));
    });
  } else {
    files = shader_files(language);
  }
  std::erase_if(
      files, [&](const ShaderFile& file) { return !file.name.starts_with(emit::identifier(arguments.game)); });
  if (arguments.output.empty()) {
    const emit::ShaderLibrary library = emit::standard_library(language);
    std::cout << (arguments.game.empty() ? library.source(library.namespaces()) : files[0].text);
    return 0;
  }
  Outputs outputs;
  for (const ShaderFile& file : files) outputs.write(arguments.output / file.name, file.text);
  outputs.commit();
  std::cout << "wrote " << files.size() << " files to " << arguments.output.string() << '\n';
  return 0;
}

}  // namespace gbuf::command
