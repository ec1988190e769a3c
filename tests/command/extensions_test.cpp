// Which faults of a Python package's files are errors.
#include <sys/stat.h>
#include <unistd.h>

#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

class Extensions : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    site = venv();
    set("VIRTUAL_ENV", at("venv"));
  }
  /// `path` is below site-packages.
  std::string defining(const std::string& path, const Strings& functions, const std::string& arguments = "") const {
    std::string code;
    for (const std::string& function : functions) code += "int " + function + "() { return 0; }\n";
    return compile(join_path(site, path), code, "-shared -fPIC -Wl,-soname," + name_of(path) + " " + arguments);
  }
  std::string calling(const std::string& path, const Strings& calls, const std::string& arguments = "") const {
    return shared(join_path(site, path), calls, arguments);
  }
  /// A library to link that the loader will not find.
  std::string absent(const std::string& name) const { return defining(at("elsewhere/" + name), {}); }
  void install(const std::string& name, const std::string& version, const std::string& metadata = "",
               const Strings& files = {}) const {
    std::string record;
    for (const std::string& file : files) record += file + ",,\n";
    distribution(site, name, version, metadata, record);
  }
  /// Its import loads libtorch_cpu.so, which defines `functions` and finds the wheel's cudart.
  std::string torch(const Strings& functions) const {
    const std::string runtime = defining("nvidia/cuda_runtime/lib/libcudart.so.12", {"cudaFree"});
    std::string core =
        defining("torch/lib/libtorch_cpu.so", functions, runtime + rpath("$ORIGIN/../../nvidia/cuda_runtime/lib"));
    defining("torch/_C.abi3.so", {}, core + rpath("$ORIGIN/lib"));
    install("torch", "2.5.1");
    return core;
  }
  Strings verdict() const { return alarms({at("venv")}); }
  std::string message_of(const std::string& code) const { return only_alarm(code, {at("venv")})["message"]; }

  std::string site;
};

TEST_F(Extensions, PythonsApiAndWhatAnotherFileOfThePackageDefinesAreNoFault) {
  defining("kit/libhost.so", {"Provider_GetHost"});
  calling("kit/_one.abi3.so", {"PyModule_Create2", "Provider_GetHost"});
  write(site + "/kit/__init__.py", "from . import _one\n");
  EXPECT_THAT(diagnosis({at("venv")}), IsEmpty());
}

TEST_F(Extensions, AnAbsentLibraryIsAnErrorOnlyForAFileThatIsSureToLoad) {
  calling("kit/_sox.abi3.so", {}, absent("libsox.so"));
  EXPECT_THAT(verdict(), ElementsAre("error:not-installed")) << "it is all that the package has";
  calling("kit/_core.abi3.so", {});
  write(site + "/kit/__init__.py", "\"\"\"\nimport kit._sox\n\"\"\"\nfrom .api import run\n");
  write(site + "/kit/api.py", "try:\r\n    from . import _sox\r\nexcept ImportError:\r\n    pass\r\n");
  EXPECT_THAT(diagnosis({at("venv")}), ElementsAre("note:not-installed"));
  write(site + "/kit/api.py", "from kit._sox import run as start\r\n");
  EXPECT_THAT(verdict(), ElementsAre("error:not-installed"));
}

TEST_F(Extensions, AnImportIsSureHoweverItIsSpelled) {
  calling("kit/_sox.abi3.so", {}, absent("libsox.so"));
  calling("kit/_core.abi3.so", {});
  write(site + "/kit/sub/__init__.py", "from .. import _sox\n");
  std::string many_modules;
  for (int number = 0; number < 100; ++number) {
    many_modules += "from . import m" + std::to_string(number) + "\n";
    write(site + "/kit/m" + std::to_string(number) + ".py", number == 99 ? "from . import _sox" : "");
  }
  const std::string in_try = "try:\n    from . import _sox\n";
  for (const std::string& source :
       Strings{"from . import (  # both\r\n    _core,\r\n    _sox,\r\n)\r\n", "from . import _core, \\\r\n    _sox\r\n",
               "# no ''' here\nsign = '#(\\''\nfrom . import _sox\n", "\uFEFFfrom . import _sox",
               in_try + "except ImportError as error:\n    if old:\n        pass\n    raise OSError('no') from error\n",
               in_try + "finally:\n    pass\n", "if __KIT_SETUP__:\n    pass\nelse:\n    from . import _sox\n",
               "import kit.sub.leaf\n", many_modules}) {
    write(site + "/kit/__init__.py", source);
    EXPECT_THAT(verdict(), ElementsAre("error:not-installed")) << source;
  }
  for (const std::string& source :
       Strings{in_try + "except ImportError:\n    if strict:\n        raise\n", in_try + "except ImportError: pass\n",
               in_try + "except OSError:\n    raise\nexcept ImportError:\n    _sox = None\n",
               "if plain:\n    pass\nelse:\n    from . import _sox\n", "def play():\n    from . import _sox\n",
               "text = \"\"\"'''\nfrom . import _sox\n\"\"\"\n", "from . import _core; _sox = None\n"}) {
    write(site + "/kit/__init__.py", source);
    EXPECT_THAT(verdict(), IsEmpty()) << source;
  }
}

TEST_F(Extensions, WhereNoFileLoadsOnlyWhatTheNearestOneLacksIsAnError) {
  calling("kit/_core.abi3.so", {}, absent("libusb.so"));
  calling("kit/_ops.abi3.so", {}, absent("libusb.so") + " " + absent("libtensors.so"));
  EXPECT_THAT(message_of("not-installed"), HasSubstr("needs libusb.so"));
}

TEST_F(Extensions, ALibraryThatIsGoneFromItsWheelIsAnErrorThoughAnotherWheelHasOne) {
  for (const std::string name : {"one", "two"}) {
    calling(name + "/_plain.abi3.so", {});
    calling(name + "/_lazy.abi3.so", {},
            defining(name + ".libs/libomp-1a2b3c4d.so.1", {}) + rpath("$ORIGIN/../" + name + ".libs"));
    calling(name + "/_plugin.abi3.so", {},
            site + "/" + name + ".libs/libomp-1a2b3c4d.so.1 " + absent("libsox.so") +
                rpath("$ORIGIN/../" + name + ".libs"));
    install(name, "1.0", "", {name + "/_lazy.abi3.so", name + ".libs/libomp-1a2b3c4d.so.1"});
  }
  EXPECT_THAT(verdict(), IsEmpty());
  remove(site + "/two.libs");
  EXPECT_THAT(only_problem({at("venv")})["fix"].get<std::string>(), HasSubstr("--force-reinstall --no-deps two==1.0"));
}

TEST_F(Extensions, APackagesOwnLibraryOffThePathIsAnErrorUnlessItCanHaveLoadedIt) {
  const std::string helper = defining("kit/libhelper.so", {"help"});
  calling("kit/_core.abi3.so", {"help"}, helper);
  write(site + "/kit/__init__.py", "from . import _core\n");
  EXPECT_THAT(message_of("unreachable"), HasSubstr("needs libhelper.so, which is in " + site + "/kit,"));
  write(site + "/kit/_load.py", "for path in paths:\n    ctypes.CDLL(path)\n");
  EXPECT_THAT(verdict(), IsEmpty());
  remove(site + "/kit/_load.py");
  calling("kit/_first.abi3.so", {}, helper + runpath("$ORIGIN"));
  EXPECT_THAT(verdict(), IsEmpty());
  EXPECT_THAT(alarms({site + "/kit/_core.abi3.so"}), IsEmpty());
}

TEST_F(Extensions, AModuleThatTheImportNeedsMayNotBeGoneOrForAnotherPython) {
  install("kit", "1.0", "", {"kit/_core.abi3.so", "kit/_spare.abi3.so"});
  write(site + "/kit/__init__.py", "from ._core import run\n");
  EXPECT_THAT(only_alarm("wheel-overwritten", {at("venv")})["message"], StartsWith("_core.abi3.so is not"));
  EXPECT_EQ(gpudeps({"why", "kit"}).status, 1);
  write(site + "/kit/_core.py", "");
  EXPECT_THAT(diagnosis({at("venv")}), ElementsAre("note:wheel-overwritten")) << "_spare may never be imported";
  const std::string later = distribution(site, "kit", "2.0");
  EXPECT_THAT(diagnosis({at("venv")}), IsEmpty()) << "the older record is stale";
  remove(later);

  remove(site + "/kit/_core.py");
  const std::string other = calling("kit/_core.cpython-39-x86_64-linux-gnu.so", {});
  install("kit", "1.0", "", {"kit/" + name_of(other)});
  EXPECT_THAT(message_of("wrong-library"), HasSubstr("another Python than this environment's 3.11"));
  calling("kit/_core.cpython-311-x86_64-linux-gnu.so", {});
  EXPECT_THAT(verdict(), IsEmpty());

  install("torch", "2.5.1", "", {"torch/lib/libtorch_global_deps.so"});
  EXPECT_THAT(message_of("wheel-overwritten"), HasSubstr("libtorch_global_deps.so is not as torch 2.5.1 installed it"));
}

TEST_F(Extensions, ALibraryForCtypesThatIsGoneIsAnErrorIfItWasAllThatThePackageHad) {
  install("kit", "1.0", "", {"kit/lib/lib_kit.so"});
  write(site + "/kit/__init__.py", "");
  EXPECT_THAT(diagnosis({at("venv")}), IsEmpty());
  write(site + "/kit/libpath.py", "core = ctypes.cdll.LoadLibrary(here / 'lib/lib_kit.so')\n");
  EXPECT_THAT(only_alarm("wheel-overwritten", {at("venv")})["fix"], HasSubstr("--force-reinstall --no-deps kit==1.0"));
  defining("kit/lib/lib_other.so", {});
  EXPECT_THAT(diagnosis({at("venv")}), ElementsAre("note:wheel-overwritten"));
}

TEST_F(Extensions, AVenvWhosePythonIsGoneCannotStart) {
  calling("kit/_core.abi3.so", {});
  remove("venv/bin");
  link("venv/bin/python", at("gone/python3.11"));
  EXPECT_THAT(message_of("damaged-file"), HasSubstr("the Python that this environment was made from is gone"));
  EXPECT_EQ(gpudeps({"why", "kit"}).status, 1);
}

TEST_F(Extensions, WhyOnAPackageWithNoSharedObjectTakesItsWheelsOrSaysSo) {
  write(site + "/front.py", "import modules._core\n");
  EXPECT_THAT(gpudeps({"why", "front"}).out, HasSubstr("note[nothing-to-examine]: front has no shared object"));
  write(site + "/modules/_core.abi3.so", "");
  install("front", "1.0", "", {"front.py", "modules/_core.abi3.so"});
  EXPECT_THAT(gpudeps({"why", "front"}).out, HasSubstr("error[damaged-file]"));
}

TEST_F(Extensions, APreloadThatIsCutShortKillsTheImportButAnEmptyOneIsCaught) {
  const std::string runtime = defining("nvidia/cu13/lib/libcudart.so.13", {});
  defining("torch/lib/libtorch_global_deps.so", {}, runtime + rpath(parent_of(runtime)));
  install("torch", "2.16.0");
  const std::string builtins = defining("nvidia/cu13/lib/libnvrtc-builtins.so.13.2", {});
  write(builtins, bytes_of(builtins).substr(0, 5000));
  EXPECT_EQ(only_alarm("damaged-file", {at("venv")})["paths"][0], builtins);
  write(builtins, "");
  EXPECT_EQ(gpudeps({"why", "torch"}).status, 0);
}

TEST_F(Extensions, OptionalFilesGetNotesThatAreNotShown) {
  for (const std::string major : {"4", "5", "6"})
    calling("video/libvideo_ffmpeg" + major + ".so", {}, absent("libavutil.so." + major));
  calling("bridge/_core.abi3.so", {});
  calling("bridge/_tensors.abi3.so", {"aoti_torch_dtype"});
  calling("bridge/tests/libbroken.so", {}, absent("libnothing.so"));
  write(site + "/bridge/liblinker_script.so", "INPUT(libc.so.6)\n");
  EXPECT_THAT(diagnosis({at("venv")}), AllOf(::testing::SizeIs(4), ::testing::Each(StartsWith("note:"))));
  EXPECT_THAT(gpudeps({"doctor", at("venv")}).out, Not(HasSubstr("note[")));
}

TEST_F(Extensions, VariantsForOtherCudasAreAFaultOnlyIfNoneIsForThisOne) {
  torch({});
  install("bits", "1.0", "Requires-Dist: torch\n");
  calling("bits/libbits_cpu.so", {});
  calling("bits/libbits_cuda118.so", {}, absent("libcudart.so.11.0"));
  EXPECT_THAT(message_of("not-installed"), HasSubstr("there is only libcudart.so.12"));
  calling("bits/libbits_cuda124.so", {"cudaFree"}, site + "/nvidia/cuda_runtime/lib/libcudart.so.12");
  EXPECT_THAT(verdict(), IsEmpty());
}

TEST_F(Extensions, ARequiredWheelOffThePathIsAnErrorUnlessThePackageOpensItFirst) {
  calling("fft/_core.abi3.so", {});
  calling("fft/_gpu.abi3.so", {}, defining("nvidia/cufft/lib/libcufft.so.11", {"cufftGetVersion"}));
  install("fft", "1.0", "Requires-Dist: nvidia-cufft-cu12; extra == 'gpu'\n");
  EXPECT_THAT(verdict(), IsEmpty());
  install("fft", "1.0", "Requires-Dist: nvidia-cufft-cu12\n");
  EXPECT_THAT(verdict(), ElementsAre("error:unreachable"));
  write(site + "/fft/_load.py", "ctypes.CDLL(os.path.join(folder, 'libcufft.so.11'))\n");
  EXPECT_THAT(verdict(), IsEmpty());
}

TEST_F(Extensions, AWheelsFolderBehindALinkIsExaminedButNoOtherLink) {
  calling("kit/_core.abi3.so", {});
  shared("scratch/ops/_sox.abi3.so", {}, absent("libsox.so"));
  link(site + "/kit/ops", at("scratch/ops"));
  write(site + "/kit/__init__.py", "from .ops import _sox\n");
  EXPECT_THAT(verdict(), IsEmpty());
  install("kit", "1.0", "", {"kit/_core.abi3.so", "kit/ops/_sox.abi3.so"});
  EXPECT_THAT(verdict(), ElementsAre("error:not-installed"));
}

TEST_F(Extensions, AFileThatIsSureToFailMayYetLeaveTheImportAlone) {
  calling("fft/_core.abi3.so", {});
  calling("fft/_gpu.abi3.so", {}, defining("nvidia/cufft/lib/libcufft.so.11", {"cufftGetVersion"}));
  install("fft", "1.0", "Requires-Dist: nvidia-cufft-cu12\n");
  write(site + "/fft/__init__.py", "if wanted():\n  from . import _gpu\n");
  EXPECT_EQ(verdict_on("fft", {"fft"}), "null false unreachable");
  write(site + "/fft/__init__.py", "from . import _gpu\n");
  EXPECT_EQ(verdict_on("fft", {"fft"}), "false false unreachable");
}

TEST_F(Extensions, OneForAnotherTorchNamesBothReleasesAndTheSymbol) {
  const std::string core = torch({"_ZN2at7Context5alertEv", "_ZN2at7Context4initEv"});
  calling("vision/image.so", {}, core);
  calling("vision/_C.so", {"_ZN2at7Context5alertEv"}, core);
  install("vision", "0.21.0", "Requires-Dist: torch (==2.6.0)\n", {"vision/_C.so"});
  EXPECT_THAT(verdict(), IsEmpty()) << "the pin is broken, but everything resolves";
  torch({"_ZN2at7Context4initEv"});
  const Json finding = only_alarm("missing-symbol", {at("venv")});
  EXPECT_EQ(finding["message"], "vision 0.21.0 was built for torch 2.6.0, but torch 2.5.1 is installed");
  EXPECT_EQ(finding["details"][0]["remark"], "at::Context::alert()");
  EXPECT_THAT(finding["fix"].get<std::string>(), HasSubstr("'vision<0.21.0' torch==2.5.1"));
  EXPECT_EQ(gpudeps({"why", "vision"}).status, 1);
  EXPECT_EQ(gpudeps({"why", "torch"}).status, 0);
}

TEST_F(Extensions, TorchaudioGoesByTorchsNumberSinceItsLaterReleasesPinNothing) {
  calling("torchaudio/_C.so", {"aoti_torch_abi_version"}, torch({"aoti_torch_dtype"}));
  for (const auto& [version, metadata] :
       {std::pair{"2.4.1", "Requires-Dist: torch==2.4.1\n"}, std::pair{"2.6.0", "Requires-Dist: torch==2.6.0\n"},
        std::pair{"2.11.0", ""}}) {
    const std::string record = distribution(site, "torchaudio", version, metadata, "torchaudio/_C.so,,\n");
    EXPECT_THAT(only_alarm("missing-symbol", {at("venv")})["fix"].get<std::string>(),
                HasSubstr("install 'torchaudio<=2.5.1' torch==2.5.1"));
    remove(record);
  }
}

TEST_F(Extensions, TheOtherStringAbiIsNamed) {
  calling("kernels/_C.so", {"_ZN3c104failERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"},
          torch({"_ZN3c104failERKSs"}));
  const Json finding = only_alarm("missing-symbol", {at("venv")});
  EXPECT_THAT(finding["message"].get<std::string>(), HasSubstr("other C++ string ABI"));
  EXPECT_THAT(finding["fix"].get<std::string>(), HasSubstr("-D_GLIBCXX_USE_CXX11_ABI=0"));
}

TEST_F(Extensions, ADamagedFileOfAFrameworkIsOneFindingForAllThatLoadIt) {
  const std::string core = torch({"at_init"});
  for (const std::string package : {"vision", "audio"}) calling(package + "/_C.so", {"at_init"}, core);
  for (const std::string& file : {core, site + "/torch/_C.abi3.so"}) {
    const std::string whole = bytes_of(file);
    write(file, "");
    EXPECT_EQ(only_alarm("damaged-file", {at("venv")})["paths"][0], file);
    EXPECT_EQ(gpudeps({"why", "vision"}).status, 1);
    write(file, whole);
  }
}

TEST_F(Extensions, AnOldRuntimeIsAnErrorForAnyExtension) {
  const auto runtime = [&](const std::string& folder, const std::string& version) {
    return defining(at(folder + "/libstdc++.so.6"), {"wait"},
                    "-Xlinker --version-script=" + write("map", version + " { *; };"));
  };
  calling("kit/_old.abi3.so", {});
  calling("kit/_new.abi3.so", {"wait"}, runtime(system_folder, "GLIBCXX_3.4.30"));
  set("LD_LIBRARY_PATH", parent_of(runtime("old", "GLIBCXX_3.4.20")));
  apply_fix(only_alarm("runtime-too-old", {at("venv")}));
  EXPECT_THAT(verdict(), IsEmpty());
}

TEST_F(Extensions, TheStandardLibrarysModulesAreExaminedToo) {
  const std::string modules = at("venv/lib/python3.11/lib-dynload/");
  calling(modules + "_json.abi3.so", {});
  calling(modules + "_struct.abi3.so", {});
  calling(modules + "_tkinter.abi3.so", {}, absent("libtk8.6.so"));
  EXPECT_THAT(diagnosis({at("venv")}), IsEmpty());
  calling(modules + "_ctypes.abi3.so", {}, absent("libffi.so.7"));
  write(modules + "_json.abi3.so", "");
  EXPECT_THAT(verdict(), UnorderedElementsAre("error:not-installed", "error:damaged-file"));
}

TEST_F(Extensions, WhySeesANameThatThePackageHandsToCtypes) {
  fake("nccl", "3.1.0", "", {"LIB=" + system_folder});
  write(site + "/trainer/__init__.py", "# 'libcudnn.so.9'\nimport ctypes\nnccl = ctypes.CDLL(\"libnccl.so.3\")\n");
  EXPECT_THAT(loads("trainer"), ElementsAre("libnccl.so.3 3.1.0 default"));
}

TEST_F(Extensions, WhatCannotBeReadIsNeverWithoutFaults) {
  wheel(site, "nccl", "3.1.0");
  calling("kit/_core.abi3.so", {});

  for (const std::string& path : {at("venv/lib"), site, site + "/nvidia", site + "/kit/_core.abi3.so"}) {
    while_closed(path, [&] {
      EXPECT_THAT(verdict(), ElementsAre("warning:unreadable")) << path;
      EXPECT_THAT(gpudeps({"doctor", at("venv"), "--ignore", "unreadable"}).out,
                  AllOf(HasSubstr(path + " cannot be read"), Not(HasSubstr("No faults"))));
    });
  }
}

}  // namespace
}  // namespace gpudeps::testing
