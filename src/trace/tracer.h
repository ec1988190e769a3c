#pragma once

#include "plan/step.h"
#include "trace/launch.h"

namespace gpudeps {

/// How far a trace goes beyond what the loader does by itself.
struct Thoroughness {
  /// Whether to look for what the libraries open when they need it, such as cuBLAS.
  bool opened_later = false;
  /// How surely a file opens a name that it holds as text. Without this no file is read for names, which costs most.
  std::optional<Reach> text_names = Reach::always;
};

/// Plays steps through the loader and writes down what happens. It follows what has been loaded to what that will open:
/// a library's parts and plugins, the driver, and names in text.
class Tracer {
 public:
  Tracer(Launch& into, Thoroughness thoroughness) : launch(into), thoroughness_(thoroughness) {}

  void play(Process& process, std::span<const Step> steps);
  /// For a step that has been taken since `mark`.
  void trace(const Process& process, Process::Mark mark, const Step& step);
  /// The same without following it.
  void record(const Process& process, Process::Mark mark, const Step& step);

  Launch& launch;

 private:
  void record_request(const Process& process, const Request& request, const Step& step);
  void record_object(const Process& process, const Object& object, const Step& step);
  /// Leaves the process as it was.
  void take_alone(Process& process, const Step& step);
  void follow(const Process& process, Process::Mark mark, Process::Mark end, const Step& step);
  void follow_library(const Process& process, size_t object, const Step& step);
  void follow_text(const Process& process, size_t object, const Step& step);
  void open_driver(const Process& process, size_t object, const Library& library, const Step& step);
  void open_plugins(const Process& process, size_t object, const Library& library, const Step& step);
  void take_later_steps(const Process& process);
  /// Many branches borrow the same steps, and only graver stakes tell anything new.
  bool is_news(const Step& step);

  Thoroughness thoroughness_;
  std::vector<Step> later_;
  std::unordered_map<const Binary*, size_t> places_;
  std::map<std::string, Stakes> borrowed_;
  std::map<const Binary*, Reach> plugin_openers_;
};

}  // namespace gpudeps
