// The trace of every formula, which the command and the tests compile once.
#pragma once

#include <gbuf/emit/shaders.hpp>

namespace gbuf::inline GBUF_ABI {

extern template emit::ShaderLibrary emit::formula_library<>(Language);
extern template emit::ShaderLibrary emit::standard_library<>(Language);

}  // namespace gbuf::inline GBUF_ABI
