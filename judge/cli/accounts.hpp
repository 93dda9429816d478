#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/checkup.hpp"
#include "remote/destination.hpp"
#include "remote/online_judge.hpp"

namespace judge {

// The user's accounts, from the files and variables of the judges' own clients.

// The one kind of judge that is set up here, or unknown.
Destination::Kind only_account();

// `base_url` is DOMjudge's, for when SUBMITBASEURL is not set.
std::unique_ptr<OnlineJudge> connect_account(Destination::Kind kind, const std::string& base_url,
                                             Entry entry);

// What is set up. It contacts nobody.
std::vector<Finding> check_accounts();

}  // namespace judge
