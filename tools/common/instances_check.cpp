#include "instances.hpp"

namespace gbuf::inline GBUF_ABI {

GBUF_GAMES(GBUF_CHECK_INSTANCE, GBUF_NOTHING)

}  // namespace gbuf::inline GBUF_ABI
