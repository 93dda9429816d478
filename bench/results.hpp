#pragma once

// Reads what Google Benchmark writes as JSON.

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace bench {

struct Measurement {
  std::string name;  // PROBLEM/VERSION/INPUT
  double microseconds;
  double passes;  // Zero but for Rigid Rubble.
};

// A benchmark that found its result wrong is an error.
inline std::vector<Measurement> read_measurements(const std::string& json) {
  // The spread of a counter that is always zero comes as NaN, which is no JSON.
  const nlohmann::json report = nlohmann::json::parse(judge::replace_all(json, ": NaN", ": null"));
  std::vector<Measurement> measurements;
  for (const nlohmann::json& run : report.at("benchmarks")) {
    const std::string name = judge::replace_all(run.at("run_name"), "/manual_time", "");
    if (run.value("error_occurred", false)) {
      throw judge::Error(name + ": " + run.value("error_message", ""));
    }
    if (run.at("run_type") != "iteration") continue;
    const double unit = run.at("time_unit") == "ms" ? 1000 : 1;
    measurements.push_back(
        {name, run.at("real_time").get<double>() * unit, run.value("passes", 0.0)});
  }
  return measurements;
}

}  // namespace bench
