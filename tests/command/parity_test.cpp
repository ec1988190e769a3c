// The modules and the command search in two languages. Both are run over the same machines, against one expectation.
#include <random>

#include "catalog/catalog.h"
#include "command/sandbox.h"
#include "util/quoting.h"

namespace gpudeps::testing {
namespace {

class BothHalves : public Sandbox {
 protected:
  /// `wanted` is the folder of the library below the sandbox, or empty if nothing fits.
  void choose(const std::string& library, const std::string& wanted, const std::string& request = "") {
    std::string chosen;
    agree(library, request, chosen);
    EXPECT_EQ(chosen, wanted.empty() ? "" : real_path(at(wanted)));
  }
  /// Holds the two answers against each other, and sets `chosen` to the folder of the library if there is one.
  void agree(const std::string& library, const std::string& request, std::string& chosen) {
    const std::string package(find_library(library)->package);
    write("project/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.18)\nproject(p NONE)\nfind_package(" + package + " " + request + ")\n");
    // PATH steers the search, so CMake gets the one that the command sees, without this machine's folders.
    for (const char* tool : {"env", "grep"}) link(std::string("tools/") + tool, std::string("/usr/bin/") + tool);
    const Outcome configured =
        shell("rm -rf build; " +
              shell_words({"env", "PATH=" + machine.get("PATH") + ":" + at("tools"), CMAKE_PROGRAM, "-Sproject",
                           "-Bbuild", "-G", GENERATOR, std::string("-DCMAKE_MAKE_PROGRAM=") + MAKE_PROGRAM,
                           "-DCMAKE_MODULE_PATH=" + join_path(SOURCE_FOLDER, "cmake/modules"),
                           "-DCMAKE_FIND_ROOT_PATH=" + machine.root, "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY",
                           "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY",
                           "-DCMAKE_LIBRARY_ARCHITECTURE=" + multiarch_triplet(host_cpu())}));
    ASSERT_EQ(configured.status, 0) << configured.err;
    const Json record = Json::parse(bytes_of("build/gpudeps/" + library + ".json"));
    const Outcome flags = gpudeps({"flags", library, request, "--libs", "--json"});
    ASSERT_EQ(flags.status, record["library_file"].is_null() ? 1 : 0) << flags.err << configured.out << configured.err;
    if (flags.status != 0) return;
    chosen = real_path(parent_of(record["library_file"].get<std::string>()));
    const Strings libs = Json::parse(flags.out)["libs"];
    const std::string file = *std::ranges::find_if(libs, [](const std::string& flag) { return !flag.ends_with(".a"); });
    EXPECT_EQ(real_path(parent_of(file)), chosen);

    const Json listed = report({"list"})["installs"];
    const auto install =
        std::ranges::find_if(listed, [&](const Json& one) { return same_file(one["library_file"], file); });
    ASSERT_NE(install, listed.end());
    const auto major_of = [](const Json& cuda) { return split(cuda.dump(), ".\"").at(cuda.is_null() ? 0 : 1); };
    EXPECT_EQ(major_of(install->at("cuda_version")), major_of(record["cuda_version"]));
    // To the modules, the sandbox's /usr is a folder like any other.
    if (!is_below(file, at("usr"))) {
      EXPECT_EQ(install->at("origin"), record["origin"]);
    }
  }
  void cuda_toolkit(int version) {
    write("usr/local/cuda/include/cuda_runtime_api.h", "#define CUDART_VERSION " + std::to_string(version) + "\n");
  }
};

TEST_F(BothHalves, TakeTheStepsInOneOrder) {
  const std::string sdk = "opt/nvidia/hpc_sdk/Linux_" + cpu_folder_name(host_cpu()) + "/25.9/comm_libs/nccl";
  choose("nccl", "");
  set("LD_LIBRARY_PATH", fake("nccl", "2.26.2", "tarball"));
  choose("nccl", "tarball/lib");
  for (const std::string& prefix :
       {std::string("usr"), std::string("usr/local"), sdk, std::string("usr/local/cuda-12.9"),
        std::string("usr/local/cuda-12.10"), std::string("usr/local/cuda")}) {
    choose("nccl", fake("nccl", "2.26.2", prefix));
  }
  const auto steer = [&](const std::string& variable, const std::string& prefix) {
    set(variable, at(prefix));
    choose("nccl", fake("nccl", "2.26.2", prefix));
  };
  steer("CUDA_HOME", "toolkit");
  set("PKG_CONFIG_PATH", at("told/lib/pkgconfig"));
  choose("nccl", fake("nccl", "2.26.2", "told"));
  write("conda/conda-meta/history", "");
  steer("CONDA_PREFIX", "conda");
  set("VIRTUAL_ENV", at("venv"));
  choose("nccl", wheel(venv(), "nccl", "2.26.2"));
  steer("CMAKE_PREFIX_PATH", "listed");
  steer("EBROOTNCCL", "module");
  steer("NCCL_HOME", "home");
  steer("NCCL_ROOT", "root");
}

TEST_F(BothHalves, KnowTheEnvironmentOfPythonOnThePath) {
  fake("nccl", "2.22.3", "usr");
  wheel(at("wrapper/versions/3.11/lib/python3.11/site-packages"), "nccl", "2.26.2");
  script("wrapper/bin/python3", "exec /opt/python/bin/python3");
  set("PATH", at("wrapper/bin"));
  choose("nccl", "usr/lib");

  write("conda/conda-meta/history", "");
  link("links/python3", program("conda/bin/python3.11", {}));
  write("folders/python3/README", "");
  set("PATH", at("folders") + ":" + at("links"));
  choose("nccl", wheel(at("conda/lib/python3.11/site-packages"), "nccl", "2.26.2"));

  set("PATH", "venv/bin");
  choose("nccl", wheel(venv(), "nccl", "2.28.9"));
}

TEST_F(BothHalves, SeeTheUsersWheelsOnlyWherePythonDoes) {
  const std::string own = wheel(at("home/.local/lib/python3.11/site-packages"), "nccl", "2.22.3");
  wheel(at("home/.local/lib/python3.12/site-packages"), "nccl", "2.28.9");
  write("conda/conda-meta/history", "");
  set("CONDA_PREFIX", at("conda"));
  choose("nccl", fake("nccl", "2.26.2", "conda"));

  venv();
  link("venv/bin/python3", program("base/bin/python3.11", {}));
  write("venv/pyvenv.cfg", "home = /nowhere/bin\ninclude-system-site-packages = true\nversion = 3.11.7\n");
  set("VIRTUAL_ENV", at("venv"));
  choose("nccl", own);
  set("PYTHONUSERBASE", at("scratch"));
  choose("nccl", wheel(at("scratch/lib/python3.11/site-packages"), "nccl", "2.27.7"));
}

TEST_F(BothHalves, PreferTheProjectsCudaOnlyWithinAGroup) {
  cuda_toolkit(13000);
  fake("nccl", "2.28.9", "usr", {"CUDA=13.0"});
  fake("nccl", "2.26.2", "usr/local/cuda");
  choose("nccl", "usr/lib");
  set("CMAKE_PREFIX_PATH", at("a") + ":" + at("b"));
  choose("nccl", fake("nccl", "2.22.3", "a"));
  choose("nccl", fake("nccl", "2.28.9", "b", {"CUDA=13.0"}));
  set("NCCL_ROOT", at("a") + ":" + at("b"));
  choose("nccl", "b/lib");
  choose("nccl", "a/lib", "2.22...<2.23");
}

TEST_F(BothHalves, PassOverTheSameFaults) {
  fake("cudnn", "9.12.0", "a");
  fake("cudnn", "9.19.0", "", {"INCLUDE=" + at("a/include")});
  fake("cudnn", "9.12.0", "b");
  fake("cudnn", "9.19.0", "", {"LIB=" + at("b/lib"), "PARTS=ops"});
  write(real_path(fake("cudnn", "9.12.0", "c") + "/libcudnn_adv.so.9"), "\177ELF");
  set_machine_field(fake("cudnn", "9.12.0", "d") + "/libcudnn.so.9", EM_RISCV);
  fake("cudnn", "9.12.0", "e", {"PARTS=front"});
  fake("cudnn", "9.12.0", "f", {"PARTS=graph"});
  link("f/lib/libcudnn.so.9", "gone");
  fake("cudnn", "8.9.7", "g");
  set("CMAKE_PREFIX_PATH", join({at("a"), at("b"), at("c"), at("d"), at("e"), at("f"), at("g")}, ":"));
  fake("cudnn", "7.6.5", "", {"INCLUDE=" + at("two/include")});
  write("two/include/cudnn_version.h", bytes_of("g/include/cudnn_version.h"));
  fake("cudnn", "8.9.7", "", {"LIB=" + at("two/lib")});
  set("CUDNN_HOME", at("gone") + ":" + at("two"));
  choose("cudnn", "g/lib");
  choose("cudnn", "", "9");
  choose("cudnn", fake("cudnn", "9.12.0", "usr", {"EVIDENCE=none"}), "9");
}

TEST_F(BothHalves, PairHeadersAndLibrariesAlike) {
  fake("nccl", "2.22.3", "", {"LIB=" + at("old/lib")});
  fake("nccl", "2.26.2", "", {"INCLUDE=" + at("dev/include"), "LIB=" + at("out/lib")});
  set("CMAKE_PREFIX_PATH", join({at("old"), at("dev"), at("out")}, ":"));
  choose("nccl", "out/lib");
  set("NCCL_LIBRARY", fake("nccl", "2.27.7", "whole") + "/libnccl.so");
  choose("nccl", "whole/lib");
  set("NCCL_INCLUDE_DIR", at("dev/include"));
  choose("nccl", "whole/lib");
  set("NCCL_LIBRARY", "");
  set("NCCL_ROOT", at("tree"));
  choose("nccl", fake("nccl", "2.28.9", "tree/build"));
}

TEST_F(BothHalves, ReadUntidyHeadersAlike) {
  set("NCCL_ROOT", at("a/include/"));
  fake("nccl", "2.26.2", "a");
  write("a/include/nccl.h",
        "\xef\xbb\xbf/*\r\n#define NCCL_MINOR 1\r\n*/\r\n// #define NCCL_PATCH 7\r\n#if 0\r\n#define NCCL_MAJOR "
        "9\r\n#endif\r\n"
        "#\tdefine\tNCCL_MAJOR\t2\r\n  #define NCCL_MINOR (26)\r\n#define NCCL_PATCH 2 /* last */\r\n");
  choose("nccl", "a/lib");
  write("a/include/nccl.h", "// Lines end in CR\r#define NCCL_MAJOR 2\r#define NCCL_MINOR 26\r#define NCCL_PATCH 2\r");
  choose("nccl", "a/lib");
}

TEST_F(BothHalves, KnowRocmsLayouts) {
  fake("rccl", "2.10.3", "", {"INCLUDE=" + at("opt/rocm-5.0.0/rccl/include"), "LIB=" + at("opt/rocm-5.0.0/rccl/lib")});
  choose("rccl", "opt/rocm-5.0.0/rccl/lib");
  write("opt/rocm-5.6.0/include/rccl.h", "#error deprecated\n");
  choose("rccl", fake("rccl", "2.16.5", "opt/rocm-5.6.0"));
  choose("rccl", fake("rccl", "2.30.4", "opt/rocm/core-10.0"));
  write("opt/rocm/core-10.0/include/nccl.h", bytes_of("opt/rocm/core-10.0/include/rccl/rccl.h"));
  link("opt/rocm/core-10.0/lib/libnccl.so.2", "librccl.so.1");
  set("NCCL_ROOT", at("opt/rocm/core-10.0"));
  choose("nccl", "");
}

TEST_F(BothHalves, PairDebiansFoldersByTheirCuda) {
  const std::string folder = "usr/lib/" + multiarch_triplet(host_cpu()) + "/nvshmem/";
  fake("nvshmem", "3.4.5", "", {"INCLUDE=" + at("usr/include/nvshmem_12"), "LIB=" + at(folder + "12")});
  fake("nvshmem", "3.4.5", "", {"LIB=" + at(folder + "13"), "CUDA=13.0"});
  choose("nvshmem", folder + "12");
}

TEST_F(BothHalves, PairTensorRtsWheelWithHeadersThatAHintGives) {
  const std::string wheel = venv() + "/tensorrt_libs";
  fake("tensorrt", "10.16.1", "", {"LIB=" + wheel, "NAMES=wheel"});
  set("VIRTUAL_ENV", at("venv"));
  choose("tensorrt", "");
  fake("tensorrt", "10.16.1", "", {"INCLUDE=" + at("checkout/include")});
  set("TENSORRT_ROOT", at("checkout"));
  choose("tensorrt", wheel);
  fake("tensorrt", "10.13.2", "", {"INCLUDE=" + at("checkout/include")});
  choose("tensorrt", "");
}

/// The parameter is a seed. GPUDEPS_RANDOM_INSTALLS sets how many there are.
// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest gives a fixture its parameter this way
class RandomInstalls : public BothHalves, public ::testing::WithParamInterface<unsigned> {
 protected:
  size_t below(size_t count) { return random_() % count; }
  std::string one_of(const Strings& choices) { return choices[below(choices.size())]; }

  /// A prefix, in a place that the search comes to.
  std::string add_place(const Library& library, const std::string& name) {
    const size_t kind = below(6);
    if (kind == 0) return one_of({"usr", "usr/local", "usr/local/cuda", "opt/rocm"});
    if (kind <= 2) {
      set("VIRTUAL_ENV", at("venv"));
      const std::string folder(library.wheel_dirs[below(library.wheel_dirs.size())]);
      return venv() + "/" + replace_all(replace_all(folder, "?", "3"), "*", "");
    }
    const std::string variable = kind == 3 ? std::string(library.root_variables[0]) : "CMAKE_PREFIX_PATH";
    set(variable, machine.get(variable) + ":" + at(name));
    return name;
  }

  void add_install(const Library& library, const Strings& releases, const std::string& prefix) {
    const std::string name(library.name);
    const std::string folder = at(prefix + one_of({"/lib", "/lib", "/lib64"}));
    const std::string release = one_of(releases);
    const std::string fault =
        one_of({"", "", "", "", "no headers", "no library", "other headers", "cut", "cpu", "mix"});
    if (fault != "no headers" && !(library.headers_apart && has(prefix, "site-packages"))) {
      fake(name, fault == "other headers" ? one_of(releases) : release, "", {"INCLUDE=" + at(prefix + "/include")});
    }
    if (fault == "no library") return;
    const std::string cuda = one_of({"CUDA=12.8", "CUDA=13.0"});
    fake(name, release, "", {"LIB=" + folder, cuda, one_of({"NAMES=full", "NAMES=wheel"})});

    const unsigned major = soname_major(library, Version::parse(release).value_or(Version{}));
    const std::string main = join_path(folder, soname_of(library, "", major));
    if (fault == "cut") write(real_path(main), bytes_of(main).substr(0, 1000));
    if (fault == "cpu") set_machine_field(main, EM_RISCV);
    if (fault == "mix" && name == "cudnn") fake(name, one_of(releases), "", {"LIB=" + folder, cuda, "PARTS=ops"});
    if (fault == "mix" && name == "tensorrt") {
      fake(name, one_of(releases), "", {"LIB=" + folder, cuda, "PARTS=nvinfer_lean"});
    }
  }

 private:
  std::mt19937 random_{GetParam()};
};

TEST_P(RandomInstalls, LeadBothHalvesToOneChoice) {
  const std::map<std::string_view, Strings> releases_of{
      {"cudnn", {"9.12.0", "9.19.0"}},  {"cudss", {"0.7.1", "0.8.0"}},       {"cusparselt", {"0.8.1", "0.10.0"}},
      {"cutensor", {"2.2.0", "2.9.0"}}, {"nccl", {"2.26.2", "2.28.9"}},      {"nvshmem", {"3.3.24", "3.4.5"}},
      {"rccl", {"2.16.5", "2.22.3"}},   {"tensorrt", {"10.13.2", "10.16.1"}}};
  const Library& library = libraries_with_module[GetParam() % libraries_with_module.size()];
  const Strings& releases = releases_of.at(library.name);
  if (below(2) == 0) cuda_toolkit(below(2) == 0 ? 12080 : 13000);
  for (size_t count = 2 + below(3); count > 0; --count) {
    add_install(library, releases, add_place(library, "prefix" + std::to_string(count)));
  }
  std::string chosen;
  agree(std::string(library.name), one_of({"", "", releases[1]}), chosen);
}

unsigned seed_count() {
  return static_cast<unsigned>(to_number(Machine::current().get("GPUDEPS_RANDOM_INSTALLS")).value_or(24));
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomInstalls, ::testing::Range(0U, seed_count()));

}  // namespace
}  // namespace gpudeps::testing
