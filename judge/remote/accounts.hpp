#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/problem.hpp"
#include "model/verification.hpp"
#include "remote/online_judge.hpp"

namespace judge {

// What a problem's page tells about where to submit.
struct Destination {
  enum class Kind { unknown, kattis, domjudge, browser };

  Kind kind = Kind::unknown;
  std::string problem{};
  std::string contest{};
  std::string url{};  // DOMjudge's base, the page to paste on, or the Kattis site's host.
  std::string assignment{};
};

Destination destination_of(const std::string& problem_url);

// Whether it is one problem's page. A package's source is often its contest's home page instead.
bool is_problem_page(const std::string& url);

// A sentence, if a source of this size is more than the problem's judge takes. An unknown judge is
// held to the lowest common limit.
std::optional<std::string> size_warning(std::size_t bytes, const std::string& problem_url);

// The user's accounts, from the files and variables of the judges' own clients.

// From the problem's URL, unless `to` names a judge; else the one judge that is set up here.
Destination choose_destination(const Problem& problem, const std::string& to);

std::unique_ptr<OnlineJudge> connect_account(const Destination& destination, Entry entry,
                                             const std::function<bool()>& is_interrupted);

// What is set up. It contacts nobody.
std::vector<Finding> check_accounts();

}  // namespace judge
