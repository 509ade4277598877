#include <gbuf/frame/shade.hpp>
#include <gbuf/games/riders_republic.hpp>

int main() {
  using namespace gbuf;
  Frame<RidersRepublic> frame(32, 32);
  Image lit(32, 32, Format::rgba32_float);
  const Scene<RidersRepublic> scene{
      .camera = {{0, 0, 1}, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}, 1}, .ambient = {2, 2, 2}};
  encode<RidersRepublic>({.albedo = {1.0f, 1.0f, 1.0f}}, frame).value();
  shade<RidersRepublic>(frame, scene, lit).value();
  return lit.view().load(5, 5) == float4{2, 2, 2, 1} ? 0 : 1;
}
