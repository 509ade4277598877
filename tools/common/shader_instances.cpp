#include "shader_instances.hpp"

namespace gbuf::inline GBUF_ABI {

template emit::ShaderLibrary emit::formula_library<>(Language);
template emit::ShaderLibrary emit::standard_library<>(Language);

}  // namespace gbuf::inline GBUF_ABI
