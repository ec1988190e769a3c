// Random layouts, each started for real and in the model. GPUDEPS_LAYOUTS says how many; the seed is a layout's number.
#include <sys/stat.h>

#include <filesystem>
#include <random>

#include "binary/dynamic.h"
#include "command/sandbox.h"
#include "fs/layered_file_system.h"
#include "loader/process.h"
#include "support/samples.h"

namespace gpudeps::testing {
namespace {

constexpr const char* lister = R"(
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
static int show(struct dl_phdr_info* object, size_t size, void* unused) { return puts(object->dlpi_name) < 0; }
int main(int count, char** names) {
  for (int i = 1; i < count; ++i) if (!dlopen(names[i], RTLD_NOW)) puts("failed");
  return dl_iterate_phdr(show, 0);
})";

/// Takes the root, the working folder, two variables and the command. Anyone may change root in a user namespace.
constexpr const char* root_changer = R"(
#define _GNU_SOURCE
#include <sched.h>
#include <unistd.h>
int main(int count, char** words) {
  char* variables[] = {words[3], words[4], 0};
  if ((chroot(words[1]) && (unshare(CLONE_NEWUSER) || chroot(words[1]))) || chdir(words[2])) return 99;
  return execve(words[5], words + 5, variables);
})";

using Entries = std::vector<std::pair<int64_t, std::string>>;

/// A linked file whose long RPATH makes room for any strings, so that no layout needs a linker.
class Template {
 public:
  static std::string arguments() {
    return " -Wl,--spare-dynamic-tags=12,-z,noseparate-code" + rpath(std::string(3000, 'x'));
  }

  explicit Template(std::string bytes) : bytes_(std::move(bytes)), pool_(bytes_.find(std::string(3000, 'x'))) {
    const Elf elf{Region(bytes_)};
    table_ = elf.segment(PT_DYNAMIC)->p_offset;
    pool_index_ = read_dynamic(elf).tag(DT_RPATH);
  }

  std::string with(const Entries& entries) const {
    const Region old(bytes_);
    std::string table;
    for (uint64_t at = table_; old.read<int64_t>(at) != DT_NULL; at += sizeof(Elf64_Dyn)) {
      if (old.read<int64_t>(at) != DT_RPATH) table += old.peek(at, sizeof(Elf64_Dyn));
    }
    std::string strings;
    for (const auto& [tag, text] : entries) {
      table += packed(tag, pool_index_ + strings.size());
      strings += text + '\0';
    }
    table += packed(int64_t{DT_NULL}, uint64_t{0});
    return std::string(bytes_).replace(table_, table.size(), table).replace(pool_, strings.size(), strings);
  }

 private:
  std::string bytes_;
  size_t pool_;
  uint64_t table_ = 0;
  uint64_t pool_index_ = 0;
};

class RandomLayouts : public Sandbox {
 protected:
  bool chance(unsigned percent) { return random() % 100 < percent; }
  std::string one_of(const Strings& choices) { return choices[random() % choices.size()]; }
  std::string any_folder() { return one_of({"d0", "d1", "d2", "d3", "deep/d4"}); }

  std::string search_path(const std::string& separators = ":") {
    std::string path;
    for (size_t count = random() % 5; count > 0; --count) {
      const std::string folder = any_folder();
      path += one_of({at("w/" + folder), at("w/" + folder) + "//", "$ORIGIN", "${ORIGIN}/../" + folder,
                      "$ORIGIN/../" + folder, "$ORIGIN/..", "../" + folder, at("w/link"), at("w/link/../d1"),
                      at("w/absent"), at("w/d0/$PLATFORM"), at("w/$LIB"), "$ORIGINAL", ""});
      if (count > 1) path += separators[random() % separators.size()];
    }
    return path;
  }

  Entries random_entries(unsigned need_percent) {
    Entries entries;
    for (const std::string& name : names) {
      if (!chance(need_percent)) continue;
      entries.emplace_back(DT_NEEDED,
                           chance(93) ? name : one_of({"$ORIGIN", at("w/" + any_folder()), "."}) + "/" + name);
    }
    std::ranges::shuffle(entries, random);
    if (chance(55)) entries.emplace_back(DT_RPATH, search_path());
    if (chance(35)) entries.emplace_back(DT_RUNPATH, search_path());
    return entries;
  }

  void place_library(const Template& library, const std::string& path, const std::string& name) {
    Entries entries = random_entries(20);
    if (chance(90)) entries.emplace_back(DT_SONAME, chance(90) ? name : one_of(names));
    std::string bytes = library.with(entries);
    if (chance(8)) bytes.replace(18, 2, packed(uint16_t{EM_RISCV}));
    if (chance(3)) bytes[EI_CLASS] = ELFCLASS32;
    if (chance(2)) bytes = one_of({"", bytes.substr(0, 100), std::string(200, 'x')});
    if (chance(80)) {
      write(path, bytes);
    } else {
      link(path, one_of({at("w/" + any_folder() + "/" + one_of(names)),
                         write("w/real/" + std::to_string(random()), bytes), name, "absent"}));
    }
  }

  void lay_out(const Template& library, const Template& main) {
    const Strings subfolders{"glibc-hwcaps/x86-64-v2",
                             "glibc-hwcaps/x86-64-v3",
                             "glibc-hwcaps/x86-64-v4",
                             "tls",
                             "x86_64",
                             "haswell",
                             "tls/x86_64",
                             "haswell/avx512_1",
                             "../lib64",
                             "../lib/" + multiarch_triplet(host_cpu())};
    for (const std::string folder : {"w/d0/", "w/d1/", "w/d2/", "w/d3/", "w/deep/d4/"}) {
      write(folder + "file", "");
      for (const std::string& name : names) {
        if (chance(75)) place_library(library, folder + name, name);
        if (chance(15)) place_library(library, join_path(tidy_path(at(folder + one_of(subfolders))), name), name);
      }
    }
    link("w/link", any_folder());
    chmod(write("w/d0/app", main.with(random_entries(35))).c_str(), 0755);
    link("w/deep/d4/app", "../../d0/app");
    machine.working_folder = at("w/" + any_folder());
    set("LD_LIBRARY_PATH", chance(75) ? search_path(":;") : "");
    set("LD_PRELOAD", chance(20) ? one_of({"", at("w/" + any_folder()) + "/"}) + one_of(names) : "");
  }

  /// The files below w/ in the order of loading, after "failed" for each dlopen that fails; nothing if it cannot start.
  std::optional<Strings> really_loaded(const std::string& app, const std::string& opened,
                                       const std::string& launcher = "") {
    Machine surroundings = machine;
    const std::string line = launcher + " LD_LIBRARY_PATH=" + quoted_path(machine.get("LD_LIBRARY_PATH")).substr(1) +
                             " LD_PRELOAD=" + quoted_path(machine.get("LD_PRELOAD")).substr(1) + " " + app + " " +
                             opened;
    machine.environment.clear();
    if (!launcher.empty()) machine.working_folder = machine.root;
    const Outcome outcome = shell(line);
    machine = surroundings;
    if (outcome.status != 0) return std::nullopt;
    Strings files;
    for (const std::string& name : words(outcome.out, "\n")) {
      if (name == "failed") files.push_back(name);
      if (contains(names, name_of(name))) files.push_back(join_path(machine.working_folder, name));
    }
    return files;
  }

  static std::optional<Strings> tidied(std::optional<Strings> files) {
    if (files) std::ranges::transform(*files, files->begin(), tidy_path);
    return files;
  }

  std::optional<Strings> modelled(const Machine& where, const std::string& app, const std::string& opened) {
    Host host(where);
    Process process(host, app);
    const auto failed_since = [&](Process::Mark mark) {
      return std::ranges::any_of(std::span(process.requests()).subspan(mark.requests), [](const Request& request) {
        return !request.object && request.kind != Request::Kind::preload;
      });
    };
    if (failed_since({})) return std::nullopt;
    Strings files;
    const Process::Mark mark = process.mark();
    if (!opened.empty()) process.open(opened);
    if (failed_since(mark)) {
      process.return_to(mark);
      files.emplace_back("failed");
    }
    for (const Object& object : process.objects()) {
      if (contains(names, name_of(object.path))) files.push_back(tidy_path(object.path));
    }
    return files;
  }

  const Strings names{"libnccl.so.3", "liba.so", "libb.so.1", "libe.so"};
  std::mt19937 random{std::random_device()()};  // each layout seeds it again
};

TEST_F(RandomLayouts, LoadAsTheRealLoaderLoadsThem) {
  const Template library(bytes_of(compile("library", "", "-shared -nostdlib" + Template::arguments())));
  const Template main(bytes_of(compile("main", lister, "-ldl" + Template::arguments())));
  const uint64_t count = to_number(Machine::current().get("GPUDEPS_LAYOUTS")).value_or(300);
  uint64_t with_nccl = 0;
  for (uint64_t seed = 0; seed < count; ++seed) {
    random.seed(seed);
    lay_out(library, main);
    const std::string app = at(one_of({"w/d0/app", "w/deep/d4/app"}));
    const std::string opened = chance(50) ? one_of(names) : "";
    const auto real = tidied(really_loaded(app, opened));
    ASSERT_EQ(modelled(machine, app, opened), real) << "seed " << seed;

    const Json answer = report({"why", app});
    for (const Json& load : real ? answer["loads"] : Json::array()) {
      if (load["path"].is_null()) continue;
      ++with_nccl;
      ASSERT_THAT(*real, ::testing::Contains(load["path"].get<std::string>())) << "seed " << seed;
    }
    remove("w");
  }
  EXPECT_GT(with_nccl, count / 10);
}

// Each layout moves to the same path inside the image, so its absolute links and search paths lead nowhere on the host.
TEST_F(RandomLayouts, LoadBelowARootAsTheyDoUnderChroot) {
  const Template library(bytes_of(compile("library", "", "-shared -nostdlib" + Template::arguments())));
  const Template main(bytes_of(compile("main", lister, "-ldl" + Template::arguments())));
  const std::string launcher = compile("change-root", root_changer, "") + " " + at("image");
  if (shell("unshare -U true").status != 0) GTEST_SKIP() << "this user cannot make a user namespace";
  const std::string inside = at("image") + machine.root;
  std::filesystem::create_directories(inside);
  for (const std::string name : {"libc.so.6", "libdl.so.2"}) {
    write("image/c/" + name, bytes_of(join_path(system_folder, name)));
    link("image/usr/lib/" + name, "/c/" + name);
  }
  chmod(write("image/c/ld.so", bytes_of(usual_loader(host_cpu()))).c_str(), 0755);
  link("image" + usual_loader(host_cpu()), "/../../c/ld.so");
  link("image/usr/lib64", "lib");
  link("image/proc/self/exe", at("w/d0/app"));

  const uint64_t count = to_number(Machine::current().get("GPUDEPS_LAYOUTS")).value_or(150);
  uint64_t with_libraries = 0;
  for (uint64_t seed = 0; seed < count; ++seed) {
    random.seed(seed);
    lay_out(library, main);
    const std::string app = at(one_of({"w/d0/app", "w/deep/d4/app"}));
    const std::string opened = chance(50) ? one_of(names) : "";
    std::filesystem::rename(at("w"), inside + "/w");
    Machine image = machine;
    image.root = "";
    auto real = really_loaded(app, opened, launcher + quoted_path(image.working_folder));
    const RootedFileSystem rooted(host_file_system(), at("image"));
    const UseFileSystem use(rooted);
    real = tidied(real);
    ASSERT_EQ(modelled(image, app, opened), real) << "seed " << seed;
    with_libraries += real && !real->empty() ? 1 : 0;
    remove(inside + "/w");
  }
  EXPECT_GT(with_libraries, count / 10);
}

}  // namespace
}  // namespace gpudeps::testing
