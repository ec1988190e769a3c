// Images and wheels, before they reach their machine.
#include "command/sandbox.h"
#include "fixes/dockerfile.h"
#include "support/samples.h"

namespace gpudeps::testing {
namespace {

class Images : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    write("image" + usual_loader(host_cpu()), bytes_of(usual_loader(host_cpu())));
    write("image/usr/lib/libc.so.6", bytes_of(system_folder + "/libc.so.6"));
    link("image/usr/lib64", "lib");
    nccl = fake("nccl", "3.28.9", "image/opt/nccl-3.28") + "/libnccl.so.3";
    link("image/opt/nccl", "/opt/nccl-3.28");
    program("image/usr/bin/train", {"ncclGetVersion"}, nccl);
  }
  static Strings inside(Strings arguments) {
    append(arguments, {"--root", "image/"});
    return arguments;
  }

  std::string nccl;
};

TEST_F(Images, OnlyItsOwnFilesAndVariablesCount) {
  fake("nccl", "3.22.3", "", {"LIB=" + system_folder});
  set("LD_LIBRARY_PATH", "/opt/nccl/lib");
  EXPECT_EQ(verdict_on("train", inside({"train"})), "false false unreachable");
  const Json load = report(inside({"why", "train", "--env", "LD_LIBRARY_PATH=/opt/nccl/lib"}))["loads"][0];
  EXPECT_EQ(load["path"], "/opt/nccl/lib/libnccl.so.3");
  EXPECT_EQ(load["version"], "3.28.9");
  link("image/opt/nccl", "../../../../../../.." + parent_of(system_folder));
  EXPECT_TRUE(report(inside({"why", "train", "--env", "LD_LIBRARY_PATH=/opt/nccl/lib"}))["loads"][0]["path"].is_null());
}

TEST_F(Images, AFixIsAnInstructionOfADockerfile) {
  const Json finding = only_problem(inside({"train"}));
  EXPECT_THAT(finding["fix"], StartsWith("export LD_LIBRARY_PATH=/opt/nccl"));
  EXPECT_THAT(gpudeps(inside({"doctor", "train"})).out, HasSubstr("  fix         ENV LD_LIBRARY_PATH=/opt/nccl"));
  std::vector<Finding> mixed{{.fix = "mkdir 'a && export b' && ln -s x y && export A='it'\\''s' && unset B"}};
  add_dockerfile_lines(mixed);
  EXPECT_THAT(mixed[0].dockerfile, ElementsAre("RUN mkdir 'a && export b' && ln -s x y", "ENV A='it'\\''s'",
                                               "# remove the ENV that sets B"));
  mixed[0].fix = "unset LD_PRELOAD";
  add_dockerfile_lines(mixed);
  EXPECT_THAT(mixed[0].dockerfile, ElementsAre("ENV LD_PRELOAD="));
}

TEST_F(Images, TheDriverArrivesAtRunTimeAndNothingIsRun) {
  nvidia_gpu("7.0", "470.82.01");
  script("image/usr/bin/nvidia-smi", "touch " + at("ran"));
  program("image/usr/bin/train", {}, system_folder + "/libcuda.so.1");
  write("image/usr/lib/libcuda.so.1", "");
  EXPECT_EQ(verdict_on("train", inside({"train"})), "true null -");
  EXPECT_EQ(verdict_on("train", inside({"train", "--gpu", "sm_90", "--driver", "580.65.06"})), "true true -");
  EXPECT_FALSE(is_present(at("ran")));
}

TEST_F(Images, ThePythonOnItsPathIsExaminedAndAnotherIsNamed) {
  EXPECT_THAT(gpudeps(inside({"doctor"})).out, AllOf(HasSubstr("has no Python"), Not(HasSubstr("No faults"))));
  torch_build(venv("image/opt/venv"), "2.9.1+cpu");
  EXPECT_THAT(gpudeps(inside({"doctor"})).out, AllOf(HasSubstr("/opt/venv is left out"), Not(HasSubstr("No faults"))));
  EXPECT_EQ(verdict_on("torch", inside({"--env", "PATH=/opt/venv/bin", "--gpu", "sm_90"})), "true false cpu-build");
}

TEST_F(Images, OneForAnotherProcessorIsJudgedAsThatProcessorWould) {
  const Cpu other{host_cpu().machine == EM_AARCH64 ? uint16_t{EM_X86_64} : uint16_t{EM_AARCH64}};
  const std::string loader = write("image" + usual_loader(other), bytes_of("image" + usual_loader(host_cpu())));
  remove("image" + usual_loader(host_cpu()));
  for (const std::string& file : {loader, nccl, at("image/usr/lib/libc.so.6")}) set_machine_field(file, other.machine);
  EXPECT_THAT(report(inside({"list", "/opt/nccl"}))["installs"][0]["problems"], IsEmpty());
  set_machine_field(nccl, host_cpu().machine);
  EXPECT_THAT(alarms(inside({"/opt/nccl"})), ElementsAre("error:wrong-machine"));
}

TEST_F(Images, WhatIsNoImageIsRefused) {
  for (const Strings& arguments : {Strings{"doctor", "--root", "absent"}, Strings{"doctor", "--root", "image/opt"},
                                   Strings{"doctor", "--env", "PATH"}, inside({"why", "--pid", "1"})}) {
    EXPECT_EQ(gpudeps(arguments).status, 2) << arguments[2];
  }
}

class Wheels : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    site = venv();
    set("VIRTUAL_ENV", at("venv"));
    nccl = wheel(site, "nccl", "3.28.9") + "/libnccl.so.3";
  }
  std::string pack(const std::string& module, const std::string& metadata, const std::string& python = "cp311") const {
    return write("ext-1.0-" + python + "-" + python + "-linux_" + cpu_folder_name(host_cpu()) + ".whl",
                 zip_archive({{"ext/__init__.py", "from . import _C\n"},
                              {"ext/_C.so", bytes_of(module)},
                              {"ext-1.0.dist-info/METADATA", "Name: ext\nVersion: 1.0\n" + metadata}}));
  }
  std::string module(const std::string& search_path) const {
    return shared("_C.so", {"ncclGetVersion"}, nccl + runpath(search_path));
  }

  std::string site;
  std::string nccl;
  const std::string to_the_wheel = "$ORIGIN/../nvidia/nccl/lib";
  const std::string requires_it = "Requires-Dist: nvidia-nccl-cu12>=3\n";
};

TEST_F(Wheels, EachLibraryMustArriveThroughItsRequirementsAndItsSearchPath) {
  EXPECT_THAT(alarms({pack(module(to_the_wheel), requires_it)}), IsEmpty());
  EXPECT_THAT(only_alarm("missing-dependency", {pack(module(to_the_wheel), "")})["message"],
              HasSubstr("nvidia-nccl-cu12, which is not in its Requires-Dist"));
  only_alarm("unreachable", {pack(module("/build/lib"), requires_it)});
  EXPECT_THAT(only_alarm("missing-dependency", {pack(module(parent_of(nccl)), requires_it)})["message"],
              HasSubstr("by an absolute path"));
  EXPECT_THAT(alarms({pack(module(parent_of(nccl) + ":" + to_the_wheel), requires_it)}), IsEmpty());
  fake("nccl", "3.28.9", "", {"LIB=" + system_folder});
  EXPECT_THAT(only_alarm("missing-dependency", {pack(module("/build/lib"), requires_it)})["message"],
              HasSubstr("its RPATH does not lead"));
  EXPECT_FALSE(is_present(site + "/ext"));
}

TEST_F(Wheels, ARequirementThatIsNotInstalledLeavesTheAnswerOpenIfItCouldHelp) {
  const std::string good = bytes_of(module(to_the_wheel));
  const std::string bad = module("/build/lib");
  for (const std::string& path : glob_below(site, "nvidia*")) remove(path);
  EXPECT_EQ(verdict_on("ext", {pack(write("good.so", good), requires_it)}), "null false -");
  EXPECT_EQ(verdict_on("ext", {pack(bad, requires_it)}), "false false not-installed");
  fake("nccl", "3.28.9", "", {"LIB=" + system_folder});
  EXPECT_THAT(alarms({pack(at("good.so"), requires_it)}), IsEmpty());
}

TEST_F(Wheels, ItIsHeldAgainstTheInstalledFrameworkAndTheGpu) {
  torch_build(site, "2.9.1+cu128", {"sm_80", "sm_120"});
  const std::string torch = site + "/torch/lib/libtorch_cuda.so";
  write(site + "/ext/_C.so", "");
  distribution(site, "ext", "0.9", "", "ext/_C.so,,\n");
  const std::string fits = pack(with_code(shared("_C.so", {}, torch), {"sm_80"}), "Requires-Dist: torch\n");
  EXPECT_THAT(gpudeps({"doctor", fits, "--gpu", "sm_86", "--driver", "580.65.06"}).out,
              StartsWith("ext 1.0  will use the GPU  sm_86; the wheel has code for sm_80\n"));
  EXPECT_EQ(verdict_on("ext", {fits, "--gpu", "sm_120"}), "true false no-gpu-code");
  EXPECT_EQ(verdict_on("ext", {pack(shared("_C.so", {"_ZN3c105laterEv"}, torch), "Requires-Dist: torch\n")}),
            "false false missing-symbol");
  EXPECT_EQ(verdict_on("ext", {pack(shared("_C.so", {}), "", "cp39")}), "false false wrong-library");
}

TEST_F(Wheels, ADamagedOneIsRefusedWithItsCause) {
  const std::string path = pack(module(to_the_wheel), requires_it);
  const std::string whole = bytes_of(path);
  for (const auto& [bytes, cause] :
       std::map<std::string, std::string>{{whole.substr(0, whole.size() - 100), "cut short"},
                                          {zip_archive({{"../outside", "x"}}), "outside"},
                                          {zip_archive({{"readme", "x"}}), "it is no wheel"}}) {
    write(path, bytes);
    const Outcome outcome = gpudeps({"doctor", path});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace gpudeps::testing
