// Each block must fail to compile, with the message in its comment.
#include <gbuf/games/catalogue.hpp>

using namespace gbuf;

#if MISUSE == 1  // the normal of skate. is not established
auto normal = decode<Skate>({}).normal;
#elif MISUSE == 2  // the normal of Forza Horizon 6 is not established
auto normal = decode<ForzaHorizon6>({}).normal;
#elif MISUSE == 3  // this game's lighting is not established
auto lit = shade<Skate>({}, {}, float3{});
#elif MISUSE == 4  // this game's lighting is not established
Scene<ForzaHorizon6> scene;
#elif MISUSE == 5  // how this game draws decals is not established
auto texels = blend_decal<RidersRepublic>({}, {}, 1);
#elif MISUSE == 6  // metallic
auto metallic = decode<Sekiro>({}).metallic;
#endif
