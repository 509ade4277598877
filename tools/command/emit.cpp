// gbuf emit: the shader files, and RenderDoc's visualisers.
#include <gbuf/frame/gbuffer.hpp>
#include <iostream>
#include <regex>

#include "arguments.hpp"
#include "common/shader_instances.hpp"
#include "display.hpp"
#include "lanes.hpp"
#include "layout_file.hpp"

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

Vec3<Traced> colour_of(const PropertyInfo& property, const Numbers<Traced>& value) {
  auto vector = value.get<Vec3<Traced>>(0);
  switch (display::style_of(property)) {
    case display::Style::index: return display::palette(Traced::from_uint(value.whole[0]));
    case display::Style::grey: return {vector.x, vector.x, vector.x};
    case display::Style::pair:
    case display::Style::colour: return vector;
    case display::Style::radiance: return display::tone_map(vector);
    default: return display::direction(vector);
  }
}

Numbers<Traced> numbers_in(const emit::Expression& value) {
  Numbers<Traced> numbers;
  for (std::size_t c = 0; c < value->type.width; ++c) {
    const emit::Expression number = value->type.width == 1 ? value
                                                           : emit::node(emit::Node::Kind::member, {"xyzw"[c]},
                                                                 {value->type.kind}, {value});
    if (value->type.kind == emit::Type::Kind::real) numbers.real[c] = number;
    else numbers.whole[c] = number;
  }
  return numbers;
}

emit::Expression expression_of(const Numbers<Traced>& numbers, bool integer, std::size_t width) {
  std::vector<emit::Expression> parts;
  for (std::size_t c = 0; c < width; ++c) parts.push_back(integer ? numbers.whole[c].e : numbers.real[c].e);
  return emit::assemble({integer ? emit::Type::Kind::integer : emit::Type::Kind::real, width}, parts);
}

/// A layout file's structs, writer and decoder, with the formulas that they call.
ShaderFile layout_shader(const Layout& layout, Language language) {
  const auto recode = [&](bool encodes) {
    return [&, encodes](const std::vector<emit::Expression>& members) {
      std::vector<Numbers<Traced>> given;
      std::ranges::transform(members, std::back_inserter(given), numbers_in);
      std::vector<emit::Expression> made;
      for (const Numbers<Traced>& numbers : encodes ? encode_surface(layout, given) : decode_surface(layout, given)) {
        const std::size_t i = made.size();
        made.push_back(encodes ? expression_of(numbers, info_of(layout.formats[i]).holds_integers(), 4)
                               : expression_of(numbers, layout.properties[i].integer, layout.properties[i].components));
      }
      return made;
    };
  };
  // With whole sections of formulas, since their include guards are those of gbuf's own files.
  emit::ShaderLibrary library = emit::formula_library(language);
  library.add_layout(layout, recode(true), recode(false));
  // A guard of its own, so that a copy of a built-in layout is not skipped in silence beside the original.
  const std::string name = emit::identifier(layout.name);
  library.set_guard_prefix(name, "GBUF_LAYOUT_");
  return {name + (language == Language::hlsl ? ".hlsli" : ".glsl"), library.source({name})};
}

/// The entry point, for the kind of texture that the target is.
std::string entry_point(Language language, const FormatInfo& format) {
  std::string text(language == Language::hlsl ? hlsl_main : glsl_main);
  const bool sint = is_sint(format.channels[0].storage);
  for (const auto& [floats, integers] :
      std::array<std::array<const char*, 2>, 5>{{{"RD_FLOAT", sint ? "RD_INT" : "RD_UINT"},
          {"<float4>", sint ? "<int4>" : "<uint4>"}, {" sampler2D", sint ? " isampler2D" : " usampler2D"},
          {R"(SHOW\((selected.*)\), 1.0)", "SHOW(uint4($1)), 1.0"},
          {R"(SHOW\((texelFetch.*)\), 1.0)", "SHOW(uvec4($1)), 1.0"}}}) {
    if (format.holds_integers()) text = std::regex_replace(text, std::regex(floats), integers);
  }
  return text;
}

/// A visualiser sees one texture, so it cannot tell a pixel's class; each reading is a function of its own.
void add_visualiser(std::vector<ShaderFile>& files, const Layout& layout, std::size_t target, Language language) {
  emit::ShaderLibrary library(language);
  const FormatInfo& format = info_of(layout.formats[target]);
  std::vector<std::string> choices;
  for (std::size_t l = 0; l < layout.lanes.size(); ++l) {
    const LaneInfo& lane = layout.lanes[l];
    const std::string name = "show::" + std::string(lane.property);
    if (lane.property.empty() || lane.target != target || std::ranges::count(choices, emit::function_name(name)) > 0)
      continue;
    const auto texel = emit::node(emit::Node::Kind::parameter, "texel",
        {format.holds_integers() ? emit::Type::Kind::integer : emit::Type::Kind::real, 4});
    const std::string doc = std::string(lane.doc) +
                            (lane.condition.empty() ? "" : "; holds only in " + std::string(lane.condition)) + ". [" +
                            std::string(name_of(lane.evidence)) + "]";
    library.add({name, doc, {texel},
        emit::to_expression(
            colour_of(layout.properties[layout.plans[l].property], decode_lane(layout, l, numbers_in(texel))))});
    choices.push_back(emit::function_name(name));
  }
  if (choices.empty()) return;
  const bool hlsl = language == Language::hlsl;
  files.push_back({emit::identifier(layout.name) + "_" + target_name(target) + (hlsl ? ".hlsl" : ".glsl"),
      (hlsl ? "" : "#version 420 core\n") +
          emit::comment("A RenderDoc visualiser for " + layout.title + "'s " + target_name(target) +
                        ". Set SHOW to one of: " + joined(choices) + ".") +
          "#define SHOW " + choices[0] + "\n\n" + library.source({"show"}) + entry_point(language, format)});
}

}  // namespace

int run_emit(const Arguments& arguments) {
  const Language language = arguments.language == "hlsl" ? Language::hlsl : Language::glsl;
  if (arguments.visualisers && arguments.output.empty())
    throw Failure("--visualisers writes a file per target; give a folder with -o");
  if (arguments.game.empty() && arguments.output.empty()) {
    const emit::ShaderLibrary library = emit::standard_library(language);
    std::cout << library.source(library.namespaces());
    return 0;
  }
  std::vector<ShaderFile> files = arguments.visualisers ? std::vector<ShaderFile>{} : shader_files(language);
  for (const std::string& game : arguments.game.empty() ? built_in_games() : std::vector{arguments.game}) {
    const Layout layout = load_layout(game);
    for (std::size_t t = 0; t < layout.formats.size() && arguments.visualisers; ++t)
      add_visualiser(files, layout, t, language);
    if (arguments.visualisers || arguments.game.empty()) continue;
    if (!layout.built_in) files = {layout_shader(layout, language)};
    std::erase_if(
        files, [&](const ShaderFile& file) { return !file.name.starts_with(emit::identifier(layout.name) + "."); });
  }
  if (arguments.output.empty()) {
    std::cout << files[0].text;
    return 0;
  }
  Outputs outputs;
  for (const ShaderFile& file : files) outputs.write(arguments.output / file.name, file.text);
  outputs.commit();
  std::cout << "wrote " << files.size() << " files to " << arguments.output.string() << '\n';
  return 0;
}

}  // namespace gbuf::command
