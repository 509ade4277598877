#include "instances.hpp"

namespace gbuf::inline GBUF_ABI {

GBUF_LAYOUT_INSTANCES(, Gta5)
GBUF_LIGHTING_INSTANCES(, Gta5)
GBUF_LAYOUT_INSTANCES(, RidersRepublic)
GBUF_LIGHTING_INSTANCES(, RidersRepublic)
GBUF_LAYOUT_INSTANCES(, Skate)
GBUF_LAYOUT_INSTANCES(, ForzaHorizon6)

}  // namespace gbuf::inline GBUF_ABI
