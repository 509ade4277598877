// How a frame call runs.
#pragma once
#include <gbuf/macros_off.hpp>

#include <algorithm>
#include <atomic>
#include <future>
#include <gbuf/frame/image.hpp>
#include <gbuf/simd/path.hpp>
#include <thread>

namespace gbuf {

/// Rows from `begin` up to but not including `end`. By default, all.
struct Rows {
  static constexpr std::uint32_t to_the_bottom = ~0U;
  std::uint32_t begin = 0;
  std::uint32_t end = to_the_bottom;

  [[nodiscard]] GBUF_INLINE Rows within(Extent extent) const {
    return {begin, end == to_the_bottom ? extent.height : end};
  }
};

struct Options {
  Device device = Device::d3d;
  Path path = best_path();
  unsigned threads = 1;  ///< 0 means one per hardware thread.
  /// For the caller's own job system: calls on different rows may run at once. A blur still lights every row.
  Rows rows{};
};

inline namespace GBUF_ABI {

namespace kernel {
GBUF_INLINE bool is_usable(const Options& options, Extent extent) {
  const Rows rows = options.rows.within(extent);
  return is_supported(options.path) && rows.begin <= rows.end && rows.end <= extent.height;
}
}  // namespace kernel

/// The rows that `options` selects, once it is known to be usable.
GBUF_COLD inline Result<Rows> validate(const Options& options, Extent extent) {
  const Rows rows = options.rows.within(extent);
  if (kernel::is_usable(options, extent)) return rows;
  if (!is_supported(options.path)) return Error{"path", "this CPU cannot run " + std::string(name_of(options.path))};
  return Error{"rows", std::to_string(rows.begin) + " to " + std::to_string(rows.end) + " is not a range within " +
                           std::to_string(extent.height) + " rows"};
}

/// Runs `worker(next)` on up to `threads` threads. `next(job)` hands out each job below `jobs` once, then false.
template <class Worker>
void share_jobs(std::size_t jobs, unsigned threads, const Worker& worker) {
  std::atomic<std::size_t> taken = 0;
  const auto next = [&](std::size_t& job) {
    job = taken.fetch_add(1, std::memory_order_relaxed);
    return job < jobs;
  };
  const std::size_t count = std::min<std::size_t>(jobs, threads == 0 ? std::thread::hardware_concurrency() : threads);
  std::vector<std::future<void>> helpers;  // unlike threads, these can be unwound past
  while (helpers.size() + 1 < count) helpers.push_back(std::async(std::launch::async, [&] { worker(next); }));
  worker(next);
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
