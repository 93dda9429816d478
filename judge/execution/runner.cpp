#include "execution/runner.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/error.hpp"
#include "execution/faults.hpp"
#include "execution/supervisor/packets.hpp"
#include "execution/supervisor/protocol.hpp"
#include "platform/writable_folder.hpp"

namespace judge {
namespace {

using supervisor::Reply;
using supervisor::Request;

void rewind(const Streams& streams) {
  if (streams.input != nullptr) lseek(streams.input->number(), 0, SEEK_SET);
  if (streams.output == nullptr) return;
  lseek(streams.output->number(), 0, SEEK_SET);
  if (ftruncate(streams.output->number(), 0) != 0) throw_system_error("empty an output");
}

Words words_for_server(const Command& command) {
  Words words = command.server->words;
  append(words, std::span(command.words).subspan(command.server->replaces.size()));
  return words;
}

[[noreturn]] void throw_start_error(const std::string& program, int error) {
  const std::string action = "start " + shown_path(program);
  if (error == ENOENT && fs::exists(program)) {
    throw Error(
        "cannot {}: its interpreter is missing; check its #! line, and that the file does not have "
        "CRLF line ends",
        action);
  }
  if (error == ENOEXEC) throw Error("cannot {}: it is no program and has no #! line", action);
  throw_system_error(action, error);
}

}  // namespace

const fs::path& Runner::scratch_folder() {
  prepare_supervisor();
  return scratch_->next();
}

Execution Runner::run(const Job& job) {
  prepare_supervisor();
  if (ForkServers::Server* server = server_for(job)) {
    CorePin pin;
    send_start(job, {}, works_alone_ ? &pin : nullptr, server);
    if (const Reply reply = await_reply(); server->take(reply)) {
      ++forked_runs_;
      return execution_of(reply);
    }
    errors_.reset();
    rewind(job.streams);
    scratch_->give_back();  // The command may name its folder.
  }
  CorePin pin;
  send_start(job, {}, works_alone_ ? &pin : nullptr);
  return finish();
}

ForkServers::Server* Runner::server_for(const Job& job) {
  // The last job's folder is emptied during a forked run, so a fresh one could not copy it again.
  const auto is_left_by_last_job = [&](const StagedFile& file) {
    return lies_in(file.source, scratch_->home());
  };
  if (!may_fork_ || std::ranges::any_of(job.in, is_left_by_last_job)) return nullptr;
  return servers_.for_job(job);
}

void Runner::cut_off_at(std::optional<Deadline> deadline) {
  cut_off_ = deadline;
  if (errors_) shut_down();  // An interaction that was cut off leaves its other side running.
}

void Runner::throw_if_out_of_time() {
  if (!cut_off_ || !cut_off_->passed()) return;
  shut_down();
  throw OutOfTime();
}

void Runner::stop() const {
  const Request request{.kind = Request::Kind::stop};
  send(ended().number(), &request, sizeof request, MSG_NOSIGNAL);
}

Execution Runner::finish() {
  const Reply reply = await_reply();
  left_no_trace_ = reply.left_no_trace;
  // A sandbox puts what is left into the folder of its first job, which may be the next job's.
  if (!left_no_trace_) scratch_->doubt_next();
  return execution_of(reply);
}

Reply Runner::await_reply() {
  // The wait is used to get ready for the next job, unless this runner may serve just one.
  if (jobs_started_ > 1) {
    scratch_->prepare_next();
    if (!spare_errors_) spare_errors_.emplace();
  }
  while (!wait_.until_readable(ended().number(), cut_off_ ? 50 : -1)) throw_if_out_of_time();
  Reply reply;
  if (recv(ended().number(), &reply, sizeof reply, 0) != sizeof reply) {
    supervisor().throw_failure(command_.words[0]);
  }
  return reply;
}

Execution Runner::execution_of(const Reply& reply) {
  std::string errors = errors_->abridged();
  errors_.reset();
  if (reply.start_error != 0) throw_start_error(command_.words[0], reply.start_error);
  if (command_.sandbox) require_nothing_missed(*command_.sandbox, errors);
  std::map<std::string, std::string> files;
  for (const std::string& name : declared_outputs_) {
    if (fs::is_regular_file(fs::symlink_status(folder_ / name))) files[name] = folder_ / name;
  }
  const int status = WIFEXITED(reply.wait_status) ? WEXITSTATUS(reply.wait_status) : 0;
  return {.usage = reply.usage,
          .stop = reply.stop,
          .exit_status = status,
          .signal = WIFSIGNALED(reply.wait_status) ? WTERMSIG(reply.wait_status) : 0,
          .errors = std::move(errors),
          .files = std::move(files),
          .folder = folder_,
          .start_failure = status == 127 ? start_failure(command_) : "",
          .crash_words = command_.crash_words};
}

void Runner::run_in_background(const Job& job, const fs::path& destination) {
  Runner runner;
  runner.send_start(job, destination);
  runner.plain_->release();
}

void Runner::start_early() {
  early_start_ = std::async(std::launch::async, [this] { start_supervisor(); });
}

void Runner::prepare_supervisor() {
  if (early_start_.valid()) early_start_.get();
  if (errors_) shut_down();  // An error made the caller abandon the last job.
  if (!plain_) start_supervisor();
}

void Runner::start_supervisor() {
  scratch_.emplace();
  plain_.emplace(scratch_->home());
  scratch_->prepare_next();
}

// Gives the job its folder and its supervisor.
void Runner::stage(const Job& job, ForkServers::Server* server) {
  folder_ = scratch_->take_next();
  ++jobs_started_;
  for (const auto& [source, name] : job.in) WritableFolder(folder_).copy_in(source, name);
  command_ = job.command;
  declared_outputs_ = job.out;
  if (server != nullptr) {
    supervisor_ = &server->supervisor(job, folder_);
    return;
  }
  if (sandboxed_ && !(left_no_trace_ && sandboxed_->suits(job))) sandboxed_.reset();
  if (job.command.sandbox && !sandboxed_) {
    sandboxed_.emplace(job, job.writable.empty() ? folder_ : job.writable);
  }
  supervisor_ = sandboxed_ ? &*sandboxed_ : &plain_.value();
}

void Runner::send_start(const Job& job, const fs::path& destination, CorePin* pin,
                        ForkServers::Server* server) {
  throw_if_out_of_time();
  prepare_supervisor();
  stage(job, server);
  const Words words = server == nullptr ? job.command.words : words_for_server(job.command);

  // Only now, since a new supervisor would inherit it.
  const int core = pin == nullptr ? -1 : sched_getcpu();
  if (pin != nullptr) pin->move_to(core);
  Request request{.limits = job.limits,
                  .word_count = words.size(),
                  .override_count = job.command.overrides.size() + 1,
                  .server_words = server == nullptr ? 0 : job.command.server->words.size(),
                  .counted = job.command.counted,
                  .core = core,
                  .has_wall_limit = job.has_wall_limit,
                  .returns_files = !job.out.empty() || !job.writable.empty()};
  request.limits.may_create_files |= !job.out.empty();
  std::string packet(reinterpret_cast<const char*>(&request), sizeof request);
  const auto add = [&](const std::string& text) {
    packet.append(text, 0, text.find('\0')).push_back('\0');
  };
  const fs::path& scratch = job.command.sandbox ? supervisor().own_folder() : folder_;
  add(job.folder.empty() ? scratch : job.folder);
  add(destination);
  for (const std::string& word : words) add(supervisor().as_seen_inside(word));
  // So that its temporary files go with its folder, however it ends.
  const fs::path& temporary = destination.empty() ? scratch : job.folder;
  add("TMPDIR=" + (job.command.sandbox && !job.writable.empty() ? "/tmp" : temporary.string()));
  for (const std::string& variable : job.command.overrides) add(variable);
  for (const std::string& variable : job.command.environment) add(variable);
  if (packet.size() > supervisor::max_packet) throw_start_error(command_.words[0], E2BIG);

  const Descriptor nothing =
      job.streams.input != nullptr ? Descriptor() : open_for_reading("/dev/null");
  errors_ = std::exchange(spare_errors_, std::nullopt);
  if (!errors_ || job.limits.output_bytes > Capture::largest_in_memory) {
    errors_.emplace(job.limits.output_bytes);
  }
  const Descriptor& errors =
      job.streams.errors != nullptr ? *job.streams.errors : errors_->descriptor();
  const supervisor::StreamNumbers streams{
      (job.streams.input != nullptr ? *job.streams.input : nothing).number(),
      (job.streams.output != nullptr ? *job.streams.output : errors).number(), errors.number()};
  if (!supervisor::Envelope(packet).send(ended().number(), streams)) {
    supervisor().throw_failure(command_.words[0]);
  }
}

void Runner::shut_down() {
  if (early_start_.valid()) early_start_.wait();
  servers_.clear();
  sandboxed_.reset();
  plain_.reset();
  errors_.reset();
}

Printed run_for_output(Job job) {
  const Capture output(job.limits.output_bytes);
  job.streams.output = &output.descriptor();
  const Execution execution = Runner().run(job);
  return {output.text(), helper_failure(execution, job.limits)};
}

}  // namespace judge
