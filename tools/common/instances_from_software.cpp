#include "instances.hpp"

namespace gbuf::inline GBUF_ABI {

GBUF_LAYOUT_INSTANCES(, Sekiro)
GBUF_LIGHTING_INSTANCES(, Sekiro)
GBUF_LAYOUT_INSTANCES(, EldenRing)
GBUF_LIGHTING_INSTANCES(, EldenRing)
GBUF_CONVERSION_INSTANCES()

}  // namespace gbuf::inline GBUF_ABI
