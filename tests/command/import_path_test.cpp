// Holds our import path against sys.path of real interpreters, under random settings of all that steers it.
#include <random>

#include "command/sandbox.h"
#include "packages/python_environment.h"
#include "util/quoting.h"

namespace gpudeps::testing {
namespace {

/// The folders of sys.path that exist, without the script's own and the standard library's.
constexpr const char* print_import_path = R"(
import os, sys
standard = os.path.dirname(os.__file__)
for folder in sys.path[1:]:
    if os.path.isdir(folder) and folder != standard and not folder.endswith("lib-dynload"):
        print(folder)
)";

Strings distinct_real_paths(const Strings& paths) {
  Strings real;
  for (const std::string& path : paths) add_once(real, real_path(path));
  return real;
}

class ImportPath : public Sandbox {
 protected:
  /// The environment itself, and a venv that is made from it.
  void compare_with_and_without_a_venv(const std::string& prefix, int rounds) {
    const std::string python = shell_word(prefix + "/bin/python3");
    standard_library = trim(shell(python + " -c 'import os; print(os.path.dirname(os.__file__))'").out);
    ASSERT_TRUE(is_folder(standard_library)) << prefix;
    ASSERT_EQ(shell(python + " -m venv --clear --without-pip 'a venv'").status, 0);
    make_folders();
    const std::string made = bytes_of("a venv/pyvenv.cfg");
    for (int round = 0; round < rounds && !HasFailure(); ++round) {
      shuffle_variables();
      compare(prefix);
      const std::string line = "include-system-site-packages = false\n";
      write("a venv/pyvenv.cfg", replace_all(made, line, one_of({line, "", "Include-System-Site-Packages=TRUE\n"})));
      compare(at("a venv"));
    }
    machine.environment = {{"PATH", at("bin")}};
  }

 private:
  std::string one_of(const Strings& choices) { return choices[random() % choices.size()]; }

  /// Every folder that some Python reads, so that reading a wrong one shows.
  void make_folders() {
    const std::string name = name_of(standard_library);
    for (const std::string top : {"a venv", "moved", "home/.local", "user base"}) {
      for (const std::string& folder :
           {"lib/" + name + "/site-packages", "lib/" + name + "t/site-packages", "lib/" + name + "/dist-packages",
            "lib64/" + name + "/site-packages", "local/lib/" + name + "/dist-packages",
            "local/lib/" + name + "/site-packages", std::string("lib/python3/dist-packages")}) {
        for (const char* file : {"b.pth", "A.pth", "c.txt"}) {
          const Strings lines{"# one",  "import os", "import\tos", "",          "sub",      "sub  ",     " sub",
                              "absent", at("one"),   at("two/"),   at("three"), "../../..", at("one/."), at("source")};
          write(join({top, folder, file}, "/"), one_of(lines) + one_of({"\n", "\r\n"}) + one_of(lines));
        }
        write(join({top, folder, "sub/file"}, "/"), "");
      }
    }
    for (const std::string folder : {"one", "two", "three"}) write(folder + "/file", "");
    for (const std::string& entry : names_in(standard_library)) {
      if (!entry.ends_with("-packages"))
        link(join_path("moved/lib/" + name, entry), join_path(standard_library, entry));
    }
  }

  void shuffle_variables() {
    const std::map<std::string, Strings> values{
        {"PYTHONPATH", {"", "one", "two:absent:" + at("one/"), ":three", "one::one", at("user base/lib")}},
        {"PYTHONNOUSERSITE", {"", "0", "00", "1", "no"}},
        {"PYTHONUSERBASE", {"", at("user base"), "user base", at("absent")}},
        {"PYTHONHOME", {"", at("moved"), at("moved") + ":" + at("moved")}}};
    set("HOME", at("home"));
    for (const auto& [name, choices] : values) {
      machine.environment.erase(name);
      if (random() % 2 == 0) set(name, one_of(choices));
    }
  }

  void compare(const std::string& prefix) {
    const Outcome real =
        shell(shell_words({prefix + "/bin/python3", "-B", write("script/main.py", print_import_path)}));
    ASSERT_EQ(real.status, 0) << real.err;
    EXPECT_EQ(distinct_real_paths(PythonEnvironment::at(machine, prefix).import_path),
              distinct_real_paths(words(real.out, "\n")))
        << prefix << " with " << ::testing::PrintToString(machine.environment) << bytes_of("a venv/pyvenv.cfg");
  }

  std::string standard_library;
  std::mt19937 random{20240613};  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable
};

TEST_F(ImportPath, EqualsThatOfTheSystemsPython) { compare_with_and_without_a_venv("/usr", 25); }

/// The second tier names those of uv and conda.
TEST_F(ImportPath, EqualsThatOfOtherPythons) {
  const Machine real = Machine::current();
  Strings prefixes = real.paths_in("GPUDEPS_TEST_PYTHONS");
  const int rounds = prefixes.empty() ? 25 : 200;
  if (prefixes.empty()) prefixes = words(shell("python3 -c 'import sys; print(sys.prefix)'").out, "\n");
  ASSERT_THAT(prefixes, Not(IsEmpty()));
  for (const std::string& prefix : prefixes) compare_with_and_without_a_venv(prefix, rounds);
}

class ImportPathRules : public Sandbox {
 protected:
  Strings folders_of(const std::string& prefix) const {
    Strings folders = PythonEnvironment::at(machine, at(prefix)).import_path;
    for (std::string& folder : folders) folder = parent_of(folder).substr(machine.root.size() + 1);
    return folders;
  }
};

TEST_F(ImportPathRules, FedoraReadsLocalFirstAndLib64BeforeLib) {
  link("usr/bin/python3", write("usr/bin/python3.12", ""));
  write("usr/lib64/python3.12/site.py", "if 'RPM_BUILD_ROOT' not in os.environ:");
  const Strings folders{"usr/local/lib64/python3.12", "usr/local/lib/python3.12", "usr/lib64/python3.12",
                        "usr/lib/python3.12"};
  for (const std::string& folder : folders) write(folder + "/site-packages/file", "");
  EXPECT_EQ(folders_of("usr"), folders);
}

TEST_F(ImportPathRules, AFreeThreadedPythonAndItsTwinKeepToTheirOwnFolders) {
  for (const std::string name : {"python3.13", "python3.13t"}) {
    write("base/lib/" + name + "/site.py", "");
    write("base/lib/" + name + "/site-packages/file", "");
    write("home/.local/lib/" + name + "/site-packages/file", "");
  }
  for (const std::string name : {"python3.13", "python3.13t"}) {
    link("base/bin/python3", write("base/bin/" + name, ""));
    EXPECT_THAT(folders_of("base"), ElementsAre("home/.local/lib/" + name, "base/lib/" + name));
  }
}

TEST_F(ImportPathRules, TextFilesAtTheLimitFitInLittleMemory) {
#ifdef __SANITIZE_ADDRESS__
  const std::string limit;
#else
  const std::string limit = "ulimit -v 500000; ";
#endif
  const std::string site = venv();
  const std::string info = distribution(site, "large", "1.0");
  wheel(site, "nccl", "3.28.9");
  const std::string lines = write(site + "/large.pth", std::string(size_t{1} << 24, '\n'));
  for (const char* name : {"RECORD", "METADATA"}) link(join_path(info, name), lines);
  const Outcome outcome = shell(limit + shell_word(GPUDEPS_PROGRAM) + " doctor venv --gpu 90 --driver 580");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace gpudeps::testing
