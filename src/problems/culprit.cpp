#include "problems/culprit.h"

#include "fs/paths.h"

namespace gpudeps {

std::string file_key(Host& host, const std::string& path) { return "file " + host.real(path); }

Culprit culprit_for(Survey& survey, const Launch& launch, const std::string& file, std::optional<Via> via) {
  Culprit culprit{"", {file_key(survey.host, file)}};
  const bool is_in_a_site = !launch.environment.empty() && site_folder_holding(file);
  if (via == Via::library_path || via == Via::preload_variable) {
    culprit.name = to_string(*via);
  } else if (const auto* wheel =
                 is_in_a_site ? survey.interpreter(launch.environment).wheels().owner_of(file) : nullptr) {
    culprit.name = wheel->name + " " + wheel->version;
  } else if (launch.kind == Launch::Kind::package && !has(launch.subject, "/")) {
    culprit.name = launch.title();
  }
  // One copy that loads for two reasons takes two cures, unless it can be mended where it is.
  if (via && via < Via::library_path && !site_folder_holding(file)) culprit.keys.front() += " firmly";
  return culprit;
}

}  // namespace gpudeps
