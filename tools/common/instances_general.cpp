#include "instances.hpp"

namespace gbuf::inline GBUF_ABI {

GBUF_TEXEL_INSTANCES()
template std::vector<CatalogueEntry> catalogue<>();

}  // namespace gbuf::inline GBUF_ABI
