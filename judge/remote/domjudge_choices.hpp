#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "remote/online_judge.hpp"

namespace judge {

// A member of one of DOMjudge's objects, or nothing. Old servers give ids as numbers.
std::string member_text(const nlohmann::json& object, const char* key);

// Each takes one of the server's lists. Where the choice would be a guess, the error asks for it.
nlohmann::json choose_contest(const nlohmann::json& contests, const Entry& entry);
nlohmann::json choose_problem(const nlohmann::json& problems, const Entry& entry);
nlohmann::json choose_language(const nlohmann::json& languages, const Entry& entry);

// The file's name, with an extension that the server takes for the language.
std::string file_name_for(const nlohmann::json& language, const Entry& entry);

}  // namespace judge
