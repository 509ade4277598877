#include "instances.hpp"

namespace gbuf::inline GBUF_ABI {

template std::vector<CatalogueEntry> catalogue<>();

}  // namespace gbuf::inline GBUF_ABI
