#pragma once

#include <nlohmann/json.hpp>

#include "model/result.hpp"

namespace judge {

// The member `whole` of a shard's run: the groups, their rules and the cases of all the shards.
nlohmann::ordered_json whole_run_json(const RunResult& run);

// Its inverse. It throws what the JSON library does.
void read_whole_run(const nlohmann::ordered_json& object, RunResult& run);

}  // namespace judge
