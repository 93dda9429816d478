#include "search/shrink/shrinker.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>
#include <mutex>
#include <unordered_set>

#include "base/deadline.hpp"
#include "base/text.hpp"
#include "search/shrink/edits.hpp"

namespace judge {
namespace {

using shrink::Document;
using shrink::Edit;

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

class Shrinker {
 public:
  Shrinker(Context& context, const InputTester& tester, Counterexample original,
           double budget_seconds)
      : context_(context),
        tester_(tester),
        care_(tester.has_validator() ? shrink::Care::bold : shrink::Care::careful),
        deadline_(budget_seconds),
        failure_(original.result),
        document_(shrink::parse(original.input)),
        best_(std::move(original)) {}

  Shrunk run() {
    Shrunk::End end = Shrunk::End::finished;
    try {
      do {
        descend();
      } while (!deadline_.passed() && (reread() || escape()));
      if (deadline_.passed()) end = Shrunk::End::out_of_time;
    } catch (const Interrupted&) {
      end = Shrunk::End::interrupted;
    }
    return {std::move(best_), end, tries_, deadline_.elapsed_seconds()};
  }

 private:
  // Coarse edits come first, and again after any finer one has worked.
  void descend() {
    for (int level = 0; !deadline_.passed();) {
      // While the input is large, removing cells gains more than simplifying them, so that lags.
      const int lag = document_.cell_count() > 64 ? 2 : 0;
      const bool removed = sweep([&] { return shrink::removals(document_, level, care_); });
      if (removed || (level >= lag && sweep([&] {
                        return shrink::simplifications(document_, level - lag, care_);
                      }))) {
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

  // The smaller input may parse into another shape than the original did, which allows other edits.
  bool reread() {
    if (care_ == shrink::Care::careful) return false;
    const Document known = std::exchange(document_, shrink::parse(best_.input));
    const std::string before = best_.input;
    descend();
    if (best_.input != before) return true;
    document_ = known;
    return false;
  }

  // No single edit helps, so this tries a removal together with a random change.
  bool escape() {
    constexpr std::size_t attempts = 1000;
    if (care_ == shrink::Care::careful || document_.cell_count() <= 6) return false;
    std::vector<Edit> cuts;
    for (int level = 1; level <= 4; ++level) {
      for (Edit& cut : shrink::removals(document_, level, care_)) cuts.push_back(std::move(cut));
    }
    std::vector<Edit> edits;
    while (edits.size() < attempts && !cuts.empty()) {
      edits.emplace_back([&, seed = ++escapes_](Document& document) {
        std::mt19937_64 random(seed);
        shrink::perturb(document, random);
        cuts[random() % cuts.size()](document);
      });
    }
    return take_first(edits, best_.input.size() - 1).has_value();
  }

  // One at a time, so that the memory does not grow with the number of jobs.
  std::string text_after(const Edit& edit) {
    const std::scoped_lock lock(editing_);
    Document document = document_;
    edit(document);
    return document.text();
  }

  // Applies the first of the edits that keeps the failure, and returns its index.
  std::optional<std::size_t> take_first(std::span<const Edit> edits,
                                        std::size_t longest = std::string::npos) {
    std::map<std::size_t, Counterexample> successes;
    context_.workers.for_each(edits.size(), [&](Worker& worker, std::size_t index) {
      if (deadline_.passed()) return Next::stop;
      throw_if_interrupted();
      const std::string text = text_after(edits[index]);
      if (text.size() > longest || !is_progress(text)) return Next::go_on;
      std::optional<Counterexample> found = try_input(worker, text);
      if (!found) return Next::go_on;
      const std::scoped_lock lock(mutex_);
      successes.emplace(index, std::move(*found));
      return Next::stop;
    });
    if (successes.empty()) return std::nullopt;
    auto& [index, success] = *successes.begin();
    spent_.insert(std::hash<std::string>()(best_.input));
    edits[index](document_);
    best_ = std::move(success);
    return index;
  }

  bool is_progress(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    return text != best_.input && !spent_.contains(std::hash<std::string>()(text));
  }

  std::optional<Counterexample> try_input(Worker& worker, const std::string& text) {
    context_.observer.status(
        fmt::format("shrinking: {} after {} tries", counted(best_.input.size(), "byte"), ++tries_));
    const Capture input = Capture::of(text);
    std::optional<Counterexample> found;
    if (!tester_.objection(worker, input)) {
      found = tester_.try_input(worker, input, {}).counterexample;
    }
    if (found && fails_alike(failure_, found->result)) return found;
    const std::scoped_lock lock(mutex_);
    spent_.insert(std::hash<std::string>()(text));
    return std::nullopt;
  }

  Context& context_;
  const InputTester& tester_;
  shrink::Care care_;
  Deadline deadline_;
  CaseResult failure_;
  Document document_;
  Counterexample best_;
  std::mutex editing_;
  std::mutex mutex_;
  std::unordered_set<std::size_t> spent_;  // Inputs that did not fail alike, or were left behind.
  std::atomic<std::size_t> tries_ = 0;
  std::uint64_t escapes_ = 0;
};

}  // namespace

Shrunk shrink_and_save(Context& context, const InputTester& tester, const Counterexample& original,
                       double budget_seconds, const CaseFolder& folder) {
  Shrunk shrunk = Shrinker(context, tester, original, budget_seconds).run();
  auto& [input, answer, result] = shrunk.smallest;
  shrunk.saved = save_numbered_case(folder, "counterexample-", input, answer);
  result.test = std::make_shared<TestCase>(TestCase{shrunk.saved.input.stem()});
  if (!tester.has_validator() && input != original.input) {
    shrunk.saved_original =
        save_numbered_case(folder, "original-", original.input, original.answer);
  }
  return shrunk;
}

}  // namespace judge
