// Runs the benchmarks, prints the comparison, and writes ratios.tsv and details.tsv to the working folder.
#include <benchmark/benchmark.h>

#include <format>
#include <fstream>
#include <iostream>
#include <ostream>

#include "workload.hpp"

namespace {

class Comparison : public benchmark::BenchmarkReporter {
 public:
  bool failed = false;

  bool ReportContext(const Context& context) override {
    PrintBasicContext(&std::cout, context);
    std::cout << "Best path: " << name_of(gbuf::best_path())
              << ". Missing peers: " << (sizeof GBUF_MISSING_PEERS > 1 ? GBUF_MISSING_PEERS : "none")
              << ". Speeds in Mpixel/s.\n\n";
    print("work", "pixels", "ours", "peer", "ratio", "of limit", "");
    ratios_ << "work\tpixels\tours\tpeer\tpeer_name\tlimit\n";
    details_ << "work\tpixels\tentry\tvalue\n";
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      const std::string& name = run.run_name.function_name;
      failed = failed || !run.error_message.empty();
      if (!run.error_message.empty()) std::cout << name << ": " << run.error_message << '\n';
      else report(name.substr(0, name.rfind('/')), name.substr(name.rfind('/') + 1), run.counters);
    }
  }

 private:
  void report(const std::string& work, const std::string& pixels, const benchmark::UserCounters& counters) {
    double peer = 0;
    double limit = 0;
    std::string peer_name = "none";
    std::string others;
    for (const auto& [entry, speed] : counters) {
      std::println(details_, "{}\t{}\t{}\t{:.10}", work, pixels, entry, speed.value);
      if (entry.starts_with("limit")) limit = std::max<double>(limit, speed);
      else if (entry != "ours" && entry != "checksum")
        others += (others.empty() ? "" : ", ") + entry + " " + rounded(speed, 0);
      if (!entry.starts_with("peer ") || speed <= peer) continue;
      peer = speed;
      peer_name = entry.substr(5);
    }
    const double ours = counters.at("ours");
    print(work, pixels, rounded(ours, ours < 10 ? 1 : 0), peer_name, peer > 0 ? rounded(ours / peer, 2) + "x" : "",
        limit > 0 ? rounded(100 * ours / limit, 0) + "%" : "", others);
    if (peer > 0 && !work.starts_with("call:"))
      ratios_ << work << '\t' << pixels << '\t' << ours << '\t' << peer << '\t' << peer_name << '\t' << limit
              << std::endl;
  }

  static std::string rounded(double value, int digits) { return std::format("{:.{}f}", value, digits); }

  static void print(const std::string& work, const std::string& pixels, const std::string& ours,
      const std::string& peer, const std::string& ratio, const std::string& share, const std::string& others) {
    std::println(std::cout, "{:44}{:>9}{:>7}{:>14}{:>8}{:>9}  {}", work, pixels, ours, peer, ratio, share, others);
    std::cout.flush();
  }

  std::ofstream ratios_{"ratios.tsv"};
  std::ofstream details_{"details.tsv"};
};

}  // namespace

int main(int count, char** words) {
  using namespace gbuf::bench;
  setenv("LP_NUM_THREADS", "1", 1);  // lavapipe on one thread, like everyone else
  benchmark::Initialize(&count, words);
  if (benchmark::ReportUnrecognizedArguments(count, words)) return 2;
  for (const auto add :
      {add_packing_workloads, add_lighting_workloads, add_frame_workloads, add_formula_workloads, add_single_calls})
    add();
  Comparison comparison;
  benchmark::RunSpecifiedBenchmarks(&comparison);
  return comparison.failed ? 1 : 0;
}
