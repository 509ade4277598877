// Every catalogue formula as a SIMD batch, behind one signature.
#pragma once

#include "common/instances.hpp"

namespace gbuf {

/// `inputs` and `outputs` hold one plane of `count` numbers after another, in the order of the entry's columns.
/// Integers are stored as their own bits.
using Batch = Status (*)(const float* inputs, float* outputs, std::uint32_t count, const Options& options);

/// In the order of `catalogue()`.
std::vector<Batch> batches();

/// Turns rows of `make_inputs` into such planes.
std::vector<float> input_planes(const CatalogueEntry& entry, std::uint64_t seed, std::uint32_t count);

}  // namespace gbuf
