#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/problem.hpp"
#include "model/verification.hpp"
#include "remote/destination.hpp"
#include "remote/online_judge.hpp"

namespace judge {

// The user's accounts, from the files and variables of the judges' own clients.

// From the problem's URL, unless `to` names a judge; else the one judge that is set up here.
Destination choose_destination(const Problem& problem, const std::string& to);

std::unique_ptr<OnlineJudge> connect_account(const Destination& destination, Entry entry,
                                             const std::function<bool()>& is_interrupted);

// What is set up. It contacts nobody.
std::vector<Finding> check_accounts();

}  // namespace judge
