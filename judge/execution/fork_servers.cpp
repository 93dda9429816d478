#include "execution/fork_servers.hpp"

#include <algorithm>
#include <tuple>

namespace judge {
namespace {

// A generator, a solution, a reference and some validators.
constexpr std::size_t most_servers = 6;

bool can_be_forked(const Job& job) {
  const Command& command = job.command;
  return command.server && job.folder.empty() && job.streams.errors == nullptr &&
         std::ranges::mismatch(command.server->replaces, command.words).in1 ==
             command.server->replaces.end() &&
         (!command.sandbox || has_only_streams(job));
}

std::string_view name_of_variable(std::string_view variable) {
  return variable.substr(0, variable.find('='));
}

// A process gets these as it starts. The time limit is watched from outside, so it may vary.
auto inherited_part(const Limits& limits) {
  return std::tie(limits.memory_mib, limits.stack_mib, limits.output_bytes,
                  limits.may_create_files);
}

}  // namespace

bool ForkServers::Server::suits(const Job& job) const {
  const Command& other = job.command;
  return other.server == command_.server && other.sandbox == command_.sandbox &&
         other.words.size() == command_.words.size() && other.environment == command_.environment &&
         std::ranges::equal(other.overrides, command_.overrides, {}, name_of_variable,
                            name_of_variable) &&
         inherited_part(job.limits) == inherited_part(limits_);
}

bool ForkServers::Server::sits_out() {
  if (left_of_pause_ == 0) return false;
  --left_of_pause_;
  return true;
}

const SupervisorProcess& ForkServers::Server::supervisor(const Job& job, const fs::path& folder) {
  if (supervisor_) return *supervisor_;
  return job.command.sandbox ? supervisor_.emplace(job, folder) : supervisor_.emplace(fs::path());
}

bool ForkServers::Server::take(const supervisor::Reply& reply) {
  if (!reply.left_no_trace) supervisor_.reset();
  if (reply.forked == supervisor::Forked::lost || !reply.left_no_trace) {
    left_of_pause_ = pause_ = 2 * pause_ + 1;
    return false;
  }
  pause_ /= 2;
  return reply.forked == supervisor::Forked::counts;
}

ForkServers::Server* ForkServers::for_job(const Job& job) {
  if (!can_be_forked(job)) return nullptr;
  const auto known =
      std::ranges::find_if(servers_, [&](const Server& server) { return server.suits(job); });
  if (known == servers_.end()) {
    servers_.emplace_front(job);
  } else {
    servers_.splice(servers_.begin(), servers_, known);
  }
  if (servers_.size() > most_servers) servers_.pop_back();
  return servers_.front().sits_out() ? nullptr : &servers_.front();
}

}  // namespace judge
