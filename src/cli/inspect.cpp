#include "cli/commands.h"
#include "report/json.h"
#include "report/text.h"

namespace gpudeps {

int run_inspect(const Options& options, Host& host, Console& console) {
  if (options.operands.size() != 1) throw InputError("inspect takes one FILE");
  const std::string path = host.machine.absolute(options.operands[0]);
  open_file(path);
  Binary& file = *host.files.at(path);
  InspectAnswer answer{path,          file.cpu(), file.identity(), host.files.release_of(path), file.device_code(),
                       file.problem()};

  Strings& evidence = answer.identity.evidence;
  if (!answer.release.evidence.empty()) evidence.push_back(answer.release.evidence);
  if (answer.code.has_cuda()) evidence.emplace_back("its .nv_fatbin section names the architectures");
  if (!answer.code.gfx.empty()) evidence.emplace_back("its .hip_fatbin section names the architectures");
  if (!answer.code.kpack_paths.empty()) {
    evidence.push_back("its device code lies in .kpack files: " + join(answer.code.kpack_paths, ", "));
  }

  if (options.json) {
    console.out.line(to_json(answer));
    if (!answer.problem.empty()) console.err.line("gpudeps: " + path + ": " + answer.problem);
  } else {
    print(console.out, answer);
  }
  return answer.identity.library == nullptr || !answer.problem.empty() ? 1 : 0;
}

}  // namespace gpudeps
