#include "search/shrink/shrinker.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>
#include <mutex>
#include <unordered_set>

#include "base/deadline.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "search/shrink/edits.hpp"
#include "shape/invent.hpp"

namespace judge {
namespace {

// A crash must keep its cause, though not the values in it, and a time-out must not shrink to a
// near miss, which would pass on a quiet day.
bool fails_alike(const CaseResult& original, const CaseResult& other) {
  const auto cause = [](std::string message) {
    const std::string ending =
        message.substr(std::min(message.rfind("exit status"), message.size()));
    std::erase_if(message, [](char c) { return is_digit(c) || c == '-'; });
    return message + ending;
  };
  if (other.verdict != original.verdict) return false;
  if (other.verdict == Verdict::TLE) {
    return other.stop == original.stop || original.stop == Stop::none;
  }
  return other.verdict != Verdict::RTE || cause(other.message) == cause(original.message);
}

// A shorter input is simpler, and of two equally long ones that which sorts first. A grid's empty
// cell sorts before all else.
bool is_simpler(std::string_view text, std::string_view other) {
  const auto rank = [](unsigned char c) { return c == '.' ? -1 : c; };
  if (text.size() != other.size()) return text.size() < other.size();
  return std::ranges::lexicographical_compare(text, other, {}, rank, rank);
}

class Shrinker {
 public:
  Shrinker(Context& context, const InputTester& tester, Counterexample original,
           double budget_seconds)
      : context_(context),
        tester_(tester),
        deadline_(budget_seconds),
        failure_(original.result),
        best_(std::move(original)) {}

  Shrunk run(const std::optional<ProblemShape>& found, bool may_leave_shape = true) {
    Shrunk::End end = Shrunk::End::finished;
    try {
      const CutOff cut_off(context_.workers, deadline_, tester_.limits());
      if (found && start_with(found->shape)) descend();
      if (may_leave_shape && tester_.has_validator() &&
          start_with(found ? loosened(found->shape) : shape_of_any_text())) {
        do {
          descend();
        } while (!deadline_.passed() && escape());
      }
      if (deadline_.passed()) end = Shrunk::End::out_of_time;
    } catch (const Interrupted&) {
      take_time_to_save();
      end = Shrunk::End::interrupted;
    } catch (const OutOfTime&) {
      end = Shrunk::End::out_of_time;
    }
    return {std::move(best_), end, tries_, deadline_.elapsed_seconds()};
  }

 private:
  bool start_with(const Shape& shape) {
    std::optional<Instance> instance = read_instance(shape_ = shape, best_.input);
    if (instance) instance_ = std::move(*instance);
    return instance.has_value();
  }

  // Coarse edits come first, and again after any finer one has worked.
  void descend() {
    for (int level = 0; !deadline_.passed();) {
      // While the input is large, removing values gains more than simplifying them, so that lags.
      const int lag = best_.input.size() > 128 ? 2 : 0;
      const bool removed = sweep([&] { return removals(shape_, instance_, level); });
      if (removed || (level >= lag &&
                      sweep([&] { return simplifications(shape_, instance_, level - lag); }))) {
        level = 0;
      } else if (std::size_t{1} << level++ > 16 * best_.input.size()) {
        return;
      }
    }
  }

  // Tries each edit once, and makes the list anew after each success.
  bool sweep(const std::function<std::vector<Edit>()>& list) {
    bool improved = false;
    for (std::size_t from = 0;;) {
      const std::vector<Edit> edits = list();
      const std::optional<std::size_t> taken =
          take_first(std::span(edits).subspan(std::min(from, edits.size())));
      if (!taken) return improved;
      improved = true;
      from += *taken;
    }
  }

  // No single edit helps, so this tries a removal together with a random change.
  bool escape() {
    constexpr std::size_t attempts = 1000;
    if (best_.input.size() <= 14) return false;
    std::vector<Edit> cuts;
    for (int level = 1; level <= 4; ++level) {
      std::ranges::move(removals(shape_, instance_, level), std::back_inserter(cuts));
    }
    std::vector<Edit> edits;
    while (edits.size() < attempts && !cuts.empty()) {
      edits.emplace_back([&, seed = ++escapes_](Instance& instance) {
        Random random(seed);
        cuts[random.below(cuts.size())](instance);
        for (std::size_t changes = 1 + random.below(3);
             changes > 0 && conform(shape_, instance, random); --changes) {
          mutate(shape_, instance, random);
        }
      });
    }
    return take_first(edits, best_.input.size() - 1).has_value();
  }

  std::optional<Instance> after(const Edit& edit) const {
    Instance instance = instance_;
    edit(instance);
    Random random(0);
    return conform(shape_, instance, random) ? std::optional(std::move(instance)) : std::nullopt;
  }

  // Nothing unless the edited input is new and simpler than the best. Edits are made one at a time,
  // so that memory does not grow with the number of jobs.
  std::optional<std::string> text_after(const Edit& edit, std::size_t longest) {
    const std::scoped_lock lock(editing_);
    const std::optional<Instance> instance = after(edit);
    if (!instance) return std::nullopt;
    std::string text = instance_text(shape_, *instance);
    if (!is_simpler(text, best_.input) || text.size() > longest) return std::nullopt;
    const std::scoped_lock spending(mutex_);
    return spent_.contains(std::hash<std::string>()(text)) ? std::nullopt
                                                           : std::optional(std::move(text));
  }

  // Applies the first of the edits that keeps the failure, and returns its index.
  std::optional<std::size_t> take_first(std::span<const Edit> edits,
                                        std::size_t longest = std::string::npos) {
    std::map<std::size_t, Counterexample> successes;
    context_.workers.for_each_until(edits.size(), [&](Worker& worker, std::size_t index) {
      if (deadline_.passed()) return Next::stop;
      throw_if_interrupted();
      const std::optional<std::string> text = text_after(edits[index], longest);
      std::optional<Counterexample> found = text ? try_input(worker, *text) : std::nullopt;
      if (!found) return Next::go_on;
      const std::scoped_lock lock(mutex_);
      successes.emplace(index, std::move(*found));
      return Next::stop;
    });
    if (successes.empty()) return std::nullopt;
    auto& [index, success] = *successes.begin();
    instance_ = after(edits[index]).value();
    best_ = std::move(success);
    return index;
  }

  std::optional<Counterexample> try_input(Worker& worker, const std::string& text) {
    context_.observer.status(
        fmt::format("shrinking: {} after {} tries", counted(best_.input.size(), "byte"), ++tries_));
    const Capture input = Capture::of(text);
    const auto attempt = [&]() -> std::optional<Counterexample> {
      if (tester_.objection(worker, input)) return std::nullopt;
      std::optional<Counterexample> found = tester_.try_input(worker, input, {}).counterexample;
      return found && fails_alike(failure_, found->result) ? std::move(found) : std::nullopt;
    };
    // To confirm each time-out would halve the number of tries.
    std::optional<Counterexample> found =
        failure_.verdict == Verdict::TLE
            ? attempt()
            : worker.screened(attempt, [](const auto& failing) { return failing.has_value(); });
    if (found) return found;
    const std::scoped_lock lock(mutex_);
    spent_.insert(std::hash<std::string>()(text));
    return std::nullopt;
  }

  Context& context_;
  const InputTester& tester_;

  Deadline deadline_;
  CaseResult failure_;
  Counterexample best_;
  Shape shape_;
  Instance instance_;
  std::mutex editing_;
  std::mutex mutex_;
  std::unordered_set<std::size_t> spent_;  // Inputs that did not fail alike.
  std::atomic<std::size_t> tries_ = 0;
  std::uint64_t escapes_ = 0;
};

// Merely taking a larger input apart would use up the time for shrinking it.
bool is_too_large_to_shrink(std::string_view input) {
  return input.size() > 32 * mib;
}

}  // namespace

Shrunk shrink_within_bounds(Context& context, const InputTester& tester,
                            const Counterexample& original,
                            const std::optional<ProblemShape>& shape, double budget_seconds) {
  if (is_too_large_to_shrink(original.input)) return {original};
  const bool is_enough =
      shape && shape->has_real_bounds() && read_instance(shape->shape, original.input);
  return Shrinker(context, tester, original, budget_seconds).run(shape, !is_enough);
}

Shrunk shrink_and_save(OpenProblem& open, const InputTester& tester, const Counterexample& original,
                       const std::optional<ProblemShape>& shape, double budget_seconds,
                       const fs::path& chosen_folder) {
  Context& context = open.context();
  const bool is_too_large = is_too_large_to_shrink(original.input);
  if (is_too_large) {
    context.observer.note(
        "an input of over 32 MiB is not shrunk; look for a smaller one with `judge stress`");
  } else if (!shape) {
    context.observer.note(
        tester.has_validator()
            ? "the inputs fit no shape, so only lines and characters are taken out"
            : "the inputs fit no shape, so it is not shrunk; --shape or --validator would "
              "allow that");
  }
  Shrunk shrunk = is_too_large ? Shrunk{original}
                               : Shrinker(context, tester, original, budget_seconds).run(shape);
  auto& [input, answer, result] = shrunk.smallest;
  // A brute force is seldom written with the statement's greatest values in mind.
  if (shape && shape->has_real_bounds() && result.verdict == Verdict::WA &&
      shrunk.end != Shrunk::End::interrupted) {
    shrunk.reference_fault = reference_overflow(open, tester, input);
  }
  if (!answer && shrunk.end != Shrunk::End::interrupted) {
    answer = tester.spare_answer(context.workers.first(), Capture::of(input));
  }
  const bool is_guess = (shape && tester.rests_on_guess(shape->shape)) || shrunk.reference_fault;
  shrunk.find = keep_find(open, chosen_folder, "counterexample-", input, answer, is_guess);
  result.test = make_case({shrunk.find.saved ? shrunk.find.saved->input.stem() : "counterexample"});
  if (!tester.has_validator() && !(shape && shape->is_stated()) && input != original.input) {
    shrunk.saved_original =
        keep_find(open, chosen_folder, "original-", original.input, original.answer, is_guess)
            .saved;
  }
  return shrunk;
}

std::optional<ProblemShape> shape_for_shrinking(OpenProblem& open, const std::string& input) {
  if (is_too_large_to_shrink(input)) return std::nullopt;
  if (std::optional<ProblemShape> edited = given_shape(open, input)) {
    if (read_instance(edited->shape, input)) return edited;
    open.context().observer.note(
        "the failing input does not have the shape {}, so another is learned", edited->origin);
  }
  Examples examples = examples_of(open, open.limits().wall_seconds());
  if (std::optional<ProblemShape> learned = learned_shape(open.problem(), examples, input)) {
    return learned;
  }
  // A solution may take its input in several forms.
  std::erase_if(examples, [](const Example& example) { return !example.case_name.empty(); });
  return examples.empty() ? std::nullopt : learned_shape(open.problem(), examples, input);
}

}  // namespace judge
