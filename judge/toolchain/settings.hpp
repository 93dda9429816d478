#pragma once

#include "languages/languages.hpp"

namespace judge {

fs::path settings_file();

// What the user's settings.yaml says, over the defaults.
struct UserSettings {
  Languages languages;
  bool sandboxes_strangers = true;
};

UserSettings read_settings();

}  // namespace judge
