#include "target/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace gpudeps {
namespace {

std::vector<char*> c_array(Strings& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// The terminal's signals do not reach a process group of its own. So they wait while this exists, which gives time to
/// end that group first.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
      struct sigaction action{};
      if (sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&held, number);
    }
    sigprocmask(SIG_BLOCK, &held, &before);
    arrival = signalfd(-1, &held, SFD_CLOEXEC);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() {
    close(arrival);
    sigprocmask(SIG_SETMASK, &before, nullptr);
  }

  sigset_t before{};
  /// Readable once one is waiting.
  int arrival = -1;
};

/// In a process group of its own, so that what it starts ends with it.
pid_t spawn(Strings& command, Strings& environment, int output, const sigset_t& signal_mask) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &signal_mask);
  pid_t child = 0;
  const int error = posix_spawn(&child, command[0].c_str(), &actions, &attributes, c_array(command).data(),
                                c_array(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? child : 0;
}

std::optional<std::string> read_until_closed(int input, int interruption,
                                             std::chrono::steady_clock::time_point deadline) {
  std::string text;
  std::array<char, 4096> block{};
  while (text.size() < (1 << 20)) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    std::array<pollfd, 2> ready{{{input, POLLIN, 0}, {interruption, POLLIN, 0}}};
    if (left.count() <= 0 || poll(ready.data(), ready.size(), static_cast<int>(left.count())) <= 0 ||
        ready[1].revents != 0) {
      return std::nullopt;
    }
    const ssize_t count = read(input, block.data(), block.size());
    if (count <= 0) break;
    text.append(block.data(), static_cast<size_t>(count));
  }
  return text;
}

}  // namespace

std::optional<std::string> output_of(const Machine& machine, Strings command, std::chrono::milliseconds time_limit) {
  if (machine.is_image) return "";
  Strings environment;
  for (const auto& [name, value] : machine.environment) environment.push_back(std::string(name).append("=" + value));
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return "";
  const HeldSignals signals;
  const pid_t child = spawn(command, environment, ends[1], signals.before);
  close(ends[1]);
  auto text = read_until_closed(ends[0], signals.arrival, std::chrono::steady_clock::now() + time_limit);
  close(ends[0]);
  if (child != 0) {
    // A process that is stuck in the driver cannot be killed, so it is never waited for.
    kill(-child, SIGKILL);
    waitpid(child, nullptr, WNOHANG);
  }
  return text;
}

}  // namespace gpudeps
