#include <gbuf/games/from_software.hpp>

#include "harness.hpp"

using namespace gbuf;
using namespace gbuf::test;

TEST_CASE_METHOD(Scratch, "Each demo folder relights to its own image, which passes the check") {
  for (const std::string game : {"sekiro", "elden-ring", "gta5", "riders-republic"}) {
    CHECK(relights(game, "demo/" + game + " --path scalar --threads 1"));
    CHECK(run("check " + game + " demo/" + game + " demo/" + game + "/lit.dds"));
  }
  CHECK(read_file("demo/games.png").starts_with("\x89PNG"));
  for (const std::string game : {"skate", "forza-horizon-6"})
    CHECK_THAT(refusal("shade " + game + " demo/" + game + " -o x.png"), contains("not established"));
}

TEST_CASE_METHOD(Scratch, "A wrong pixel fails the check with status 1") {
  Image lit = read_image("demo/gta5/lit.dds");
  lit.view().store(3, 33, lit.view().load(3, 33) * 1.05f);
  write_file("wrong.dds", *write_dds(lit));
  const Outcome outcome = run("check gta5 demo/gta5 wrong.dds --rules vulkan --heat-map heat.dds");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, contains("1 of 2304") && contains("worst: (3, 33)"));
  CHECK(texel_of("heat.dds", 3, 33).x == 1);
}

TEST_CASE_METHOD(Scratch, "pixel, texel and decode agree on a value") {
  const auto gloss = run("pixel elden-ring demo/elden-ring 010 20 --json").json()["properties"]["gloss"];
  const auto texel = run("texel demo/elden-ring/rt1.dds 10 20 --json").json();
  CHECK(texel["format"] == "R8G8B8A8_UNORM");
  CHECK((gloss["value"] == texel["value"][1] && gloss["codes"][0] == texel["codes"][1] &&
         gloss["evidence"] == "observed"));
  const Outcome decoded = run("decode elden-ring demo/elden-ring -o decoded --dds");
  CHECK_THAT(decoded.out, contains("light_set (rt2.a observed: 0 to 3)\n  0: "));
  CHECK(texel_of("decoded/gloss.dds", 10, 20).x == gloss["value"].get<float>());
  CHECK((fs::exists("decoded/normal.png") && fs::exists("decoded/contact-sheet.png")));
  CHECK_THAT(refusal("pixel elden-ring demo/elden-ring 64 0"), contains("has no pixel (64, 0)"));
}

TEST_CASE_METHOD(Scratch, "A class that is not established shows its lanes as unknown") {
  Image normals = read_image("demo/riders-republic/rt1.dds");
  normals.view().set_codes(0, 0, {255, 255, 1 + 8 * 2, 77});
  write_file("demo/riders-republic/rt1.dds", *write_dds(normals));
  const auto properties = run("pixel riders-republic demo/riders-republic 0 0 --json").json()["properties"];
  CHECK((properties["shading_class"]["value"] == 2 && properties["metallic"]["evidence"] == "unknown" &&
         properties["metallic"]["value"].is_null()));
  CHECK_THAT(run("decode riders-republic demo/riders-republic -o decoded").out, contains("unknown class: 1 pixels"));
}

TEST_CASE_METHOD(Scratch, "The docs' lane tables are what layout prints") {
  const std::string docs = read_file(GBUF_SOURCE_DIR "/docs/from-software.md") +
                           read_file(GBUF_SOURCE_DIR "/docs/rage.md") + read_file(GBUF_SOURCE_DIR "/docs/anvil.md") +
                           read_file(GBUF_SOURCE_DIR "/docs/frostbite.md") +
                           read_file(GBUF_SOURCE_DIR "/docs/forza-tech.md");
  for (const std::string game : {"sekiro", "elden-ring", "gta5", "riders-republic", "skate", "forza-horizon-6"}) {
    CAPTURE(game);
    const bool current = docs.contains(run("layout " + game).out);
    CHECK(current);
    CHECK(run("layout " + game + " --json").json()["lanes"][0]["evidence"] == "observed");
  }
}

TEST_CASE_METHOD(Scratch, "Vectors are the same floats in JSON, CSV and raw bytes, and depend on the seed") {
  const auto printed = run("vectors from_software::roughness -n 50 --seed 3").json();
  REQUIRE(printed["columns"] == nlohmann::json{"gloss", "value", "low", "high"});
  REQUIRE(run("vectors from_software_roughness -n 50 --seed 3 -o v.raw"));
  const std::string raw = read_file("v.raw");
  std::istringstream csv(run("vectors from_software.roughness -n 50 --seed 3 --format csv").out);
  csv.ignore(100, '\n');
  REQUIRE(raw.size() == 50 * sizeof(float4));
  for (std::size_t i = 0; i < 50; ++i) {
    float4 row{};
    std::memcpy(&row, &raw[i * sizeof row], sizeof row);
    float4 text{};
    char comma = 0;
    csv >> text.x >> comma >> text.y >> comma >> text.z >> comma >> text.w;
    CHECK((text == row &&
           float4{printed["rows"][i][0], printed["rows"][i][1], printed["rows"][i][2], printed["rows"][i][3]} == row));
    CHECK((row.y == from_software::roughness(row.x) && row.z <= row.y && row.y <= row.w));
  }
  CHECK(run("vectors from_software::roughness -n 50 --seed 4").json()["rows"] != printed["rows"]);
  CHECK_THAT(refusal("vectors ggx"), contains("brdf::ggx"));
}

TEST_CASE_METHOD(Scratch, "emit prints the committed shaders, and visualisers that compile") {
  CHECK(run("emit hlsl elden-ring").out == read_file(GBUF_SOURCE_DIR "/include/gbuf/shaders/elden_ring.hlsli"));
  REQUIRE((run("emit hlsl --visualisers -o show") && run("emit glsl --visualisers -o show")));
  // What RenderDoc puts before a visualiser.
  const std::string glsl =
      "#define RD_UINT_2D_ARRAY_BINDING 7\n#define RD_UINT_2D_BINDING 7\n"
      "#define RD_FLOAT_2D_ARRAY_BINDING 6\n#define RD_FLOAT_2D_BINDING 6\nuint RD_SelectedMip() { return 0u; }\nuint "
      "RD_SelectedSliceFace() { return 0u; }\n";
  const std::string hlsl =
      "#define RD_UINT_2D_ARRAY_BINDING t3\n#define RD_FLOAT_2D_ARRAY_BINDING t2\nuint4 RD_TexDim() { return 1; "
      "}\nuint RD_SelectedMip() { return 0; "
      "}\nuint RD_SelectedSliceFace() { return 0; }\n";
  std::size_t compiled = 0;
  for (const fs::path& file : fs::directory_iterator("show")) {
    std::string text = read_file(file);
    const bool is_hlsl = file.extension() == ".hlsl";
    write_file("shader.frag", is_hlsl ? hlsl + text : text.insert(text.find('\n') + 1, glsl));
    CAPTURE(file);
    CHECK(std::system(is_hlsl ? "glslangValidator -V -D -e main shader.frag >out.txt"
                              : "glslangValidator -V shader.frag >out.txt && glslangValidator shader.frag") == 0);
    ++compiled;
  }
  CHECK(compiled == 64);
}

TEST_CASE_METHOD(Scratch, "convert says what it lost, and compare finds the lanes that changed") {
  CHECK_THAT(run("convert elden-ring demo/elden-ring -o as-sekiro").out, contains("lost: diffuse albedo"));
  REQUIRE(run("convert sekiro as-sekiro -o back"));
  const Outcome outcome = run("compare elden-ring demo/elden-ring back");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, contains("albedo") && !contains("normal") && !contains("gloss"));
  CHECK(run("compare elden-ring back back"));
  CHECK(run("shade sekiro as-sekiro -o lit.png"));
}

TEST_CASE_METHOD(Scratch, "Output is whole or absent, and never replaces an input or a stranger's folder") {
  write_file("kept.dds", "precious");
  CHECK_THAT(refusal("shade gta5 demo/gta5 -o kept.dds", "ulimit -f 8; "), contains("kept.dds: cannot be written"));
  CHECK_THAT(refusal("shade gta5 demo/gta5 -o kept.dds --glow glow.dds"), contains("glow"));
  CHECK(read_file("kept.dds") == "precious");
  CHECK_THAT(refusal("decode gta5 demo/gta5 -o new/inner --dds", "ulimit -f 8; "), contains("cannot be written"));
  CHECK(!fs::exists("new"));
  CHECK(
      std::none_of(fs::directory_iterator("."), {}, [](const fs::path& file) { return file.extension() == ".part"; }));
  fs::create_symlink("/dev/full", "full.png");
  CHECK_THAT(refusal("shade gta5 demo/gta5 -o full.png"), contains("No space left"));
  CHECK_THAT(refusal("layout gta5 >/dev/full"), contains("standard output"));
  CHECK_THAT(refusal("shade gta5 demo/gta5 -o demo/gta5/rt4.dds"), contains("is one of the inputs"));
  CHECK_THAT(refusal("shade gta5 demo/gta5 -o lit.jpg"), contains("must end in .dds"));
  CHECK_THAT(refusal("convert sekiro demo/sekiro -o demo/gta5"), contains("is not empty"));
  CHECK_THAT(refusal("shade gta5 demo/gta5 -o x.dds --diffuse ./x.dds"), contains("named for two outputs"));
  CHECK_THAT(refusal("shade gta5 demo/gta5 --file rt0=demo/gta5/rt1.dds -o demo/gta5/rt0.dds"),
      contains("is one of the inputs"));
  fs::permissions("kept.dds", fs::perms::owner_read);
  CHECK_THAT(refusal("shade gta5 demo/gta5 -o kept.dds"), contains("is read-only"));
  fs::create_directories("captures/sekiro");
  CHECK_THAT(refusal("demo captures"), contains("the demo did not write it"));
}
