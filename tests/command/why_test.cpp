#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "command/sandbox.h"
#include "support/samples.h"
#include "target/loader_cache.h"

namespace gpudeps::testing {
namespace {

class Why : public Sandbox {
 protected:
  std::string nccl(const std::string& version) { return fake("nccl", version, version); }
  std::string app(const std::string& arguments = "") {
    return program("app", {"ncclGetVersion"}, nccl("3.28.9") + "/libnccl.so.3" + arguments);
  }
  std::string error_for(const std::string& subject) {
    const Outcome outcome = gpudeps({"why", subject});
    EXPECT_EQ(outcome.status, 2);
    return outcome.err;
  }
};

TEST_F(Why, EachSourceBeatsTheOnesBelowItAndTheHiddenCopiesAreShown) {
  app();
  EXPECT_THAT(loads("app"), ElementsAre("libnccl.so.3 - -"));
  fake("nccl", "3.1.0", "", {"LIB=" + system_folder});
  EXPECT_THAT(loads("app"), ElementsAre("libnccl.so.3 3.1.0 default"));
  write("etc/ld.so.cache", loader_cache({{"libnccl.so.3", nccl("3.2.0") + "/libnccl.so.3"}}));
  EXPECT_THAT(loads("app"), ElementsAre("libnccl.so.3 3.2.0 ld.so.cache"));
  EXPECT_THAT(loads(app(runpath("$ORIGIN/3.28.9/lib"))), ElementsAre("libnccl.so.3 3.28.9 RUNPATH"));
  set("LD_LIBRARY_PATH", nccl("3.3.0"));
  EXPECT_THAT(loads("app"), ElementsAre("libnccl.so.3 3.3.0 LD_LIBRARY_PATH"));
  EXPECT_THAT(loads(app(rpath("$ORIGIN/3.28.9/lib"))), ElementsAre("libnccl.so.3 3.28.9 RPATH"));

  const Json load = report({"why", "app"})["loads"][0];
  EXPECT_EQ(load["needed_by"], at("app"));
  Strings hidden;
  for (const Json& copy : load["hides"]) hidden.push_back(copy["version"]);
  EXPECT_THAT(hidden, ElementsAre("3.3.0", "3.2.0", "3.1.0"));

  write("etc/ld.so.preload", "# a comment\n" + at("3.2.0/lib/libnccl.so") + "\n");
  EXPECT_THAT(loads("app"), ElementsAre("libnccl.so.3 3.2.0 ld.so.preload"));
  remove("etc/ld.so.preload");
  set("LD_PRELOAD", "absent.so " + at("3.3.0/lib/libnccl.so.3.3.0"));
  EXPECT_THAT(loads("app"), ElementsAre("libnccl.so.3 3.3.0 LD_PRELOAD"));
}

TEST_F(Why, OneCacheEntryIsTriedInAnyFormat) {
  app();
  const CacheEntry good{"libnccl.so.3", at("3.28.9/lib/libnccl.so.3")};
  const CacheEntry foreign{"libnccl.so.3", "/foreign", 0x3};
  for (const CacheFormat format : {CacheFormat::current, CacheFormat::old, CacheFormat::combined}) {
    write("etc/ld.so.cache", loader_cache({foreign, good}, format));
    EXPECT_THAT(loads("app"), ElementsAre("libnccl.so.3 3.28.9 ld.so.cache"));
    write("etc/ld.so.cache", loader_cache({{"libnccl.so.3", at("gone")}, good}, format));
    EXPECT_THAT(loads("app"), ElementsAre("libnccl.so.3 - -"));
  }
  write("etc/ld.so.cache", loader_cache({good}).substr(0, 60));
  EXPECT_THAT(loads("app"), ElementsAre("libnccl.so.3 - -"));
  EXPECT_THAT(gpudeps({"why", "app", "--verbose"}).out, HasSubstr("so the loader ignores it"));
}

TEST_F(Why, WhatLdconfigWritesIsRead) {
  const std::string folder = nccl("3.28.9");
  fake("nccl", "3.2.0", "", {"LIB=" + folder + "/glibc-hwcaps/x86-64-v2"});
  write("conf", folder + "\n");
  for (const std::string format : {"new", "compat"}) {
    ASSERT_EQ(shell("/sbin/ldconfig -X -f conf -C cache -c " + format).status, 0);
    Strings found;
    const LoaderCache cache(open_file(at("cache")), host_cpu());
    for (const LoaderCache::Entry& entry : cache.entries()) {
      if (entry.name == "libnccl.so.3") found.push_back(std::string(entry.hwcaps) + " " + parent_of(entry.path));
    }
    EXPECT_THAT(found, ::testing::Contains(" " + folder)) << format;
    if (found.size() > 1 && format == "new") {
      EXPECT_EQ(found[0], "x86-64-v2 " + folder + "/glibc-hwcaps/x86-64-v2");
    }
  }
}

TEST_F(Why, ASetGroupIdProgramIgnoresItsEnvironment) {
  if (getuid() != 0) GTEST_SKIP() << "only root can give a file to any group";
  set("LD_LIBRARY_PATH", nccl("3.28.9"));
  ASSERT_EQ(chown(app().c_str(), 0, 4242), 0);
  ASSERT_EQ(chmod(at("app").c_str(), 02755), 0);
  EXPECT_THAT(loads("app"), ElementsAre(works("app") ? "libnccl.so.3 3.28.9 LD_LIBRARY_PATH" : "libnccl.so.3 - -"));
}

TEST_F(Why, EachSpellingThatAProgramOpensIsJudgedAlone) {
  fake("nccl", "3.1.0", "", {"LIB=" + system_folder});
  const std::string code =
      "#include <dlfcn.h>\nint main(int n, char** v) { return !dlopen(n > 1 ? \"libnccl.so\" : \"libnccl.so.3\", "
      "RTLD_NOW)"
      " && !dlopen(\"librccl.so.1\", RTLD_NOW) && !dlopen(\"libnccl-net.so\", RTLD_NOW); }";
  compile("app", code, "-ldl" + runpath(fake("nccl", "3.28.9", "wheel", {"NAMES=wheel"})));
  EXPECT_THAT(loads("app"),
              UnorderedElementsAre("libnccl.so 3.1.0 default", "libnccl.so.3 3.28.9 RUNPATH", "librccl.so.1 - -"));
  EXPECT_EQ(report({"why", "app"})["loads"][0]["needed_by"], nullptr);
  EXPECT_THAT(diagnosis({"app"}), ElementsAre("note:not-installed"));
}

TEST_F(Why, APathThatAProgramOpensIsNotSearchedFor) {
  nccl("3.1.0");
  compile("app", "#include <dlfcn.h>\nint main() { return !dlopen(\"$ORIGIN/3.1.0/lib/libnccl.so.3\", RTLD_NOW); }",
          "-ldl" + runpath(nccl("3.28.9")));
  EXPECT_THAT(loads("app"), ElementsAre("$ORIGIN/3.1.0/lib/libnccl.so.3 3.1.0 path"));
}

TEST_F(Why, ANameRepeatsForEachCopyThatSomeOrderOfCallsLoads) {
  const std::string own = fake("cudnn", "10.1.0", "own", {"PARTS=front;graph;ops"});
  program("app", {"cudnnCreateTensorDescriptor"}, own + "/libcudnn.so.10" + runpath(own));
  EXPECT_THAT(loads("app"),
              ElementsAre("libcudnn.so.10 10.1.0 RUNPATH", "libcudnn_graph.so.10 10.1.0 RUNPATH",
                          "libcudnn_ops.so.10 10.1.0 RUNPATH", "libcudnn_cnn.so.10 - -", "libcudnn_adv.so.10 - -"));
  EXPECT_THAT(alarms({"app"}), IsEmpty());
  set("LD_LIBRARY_PATH", fake("cudnn", "10.2.0", "other", {"PARTS=graph"}));
  EXPECT_THAT(loads("app"), ::testing::IsSupersetOf({"libcudnn_graph.so.10 10.1.0 RUNPATH",
                                                     "libcudnn_graph.so.10 10.2.0 LD_LIBRARY_PATH"}));
  EXPECT_FALSE(works("app"));
}

TEST_F(Why, ALibraryAndADependencyCycleAreAnswered) {
  shared("libb.so", {});
  shared("liba.so", {"ncclGetVersion"},
         "libb.so " + nccl("3.28.9") + "/libnccl.so.3" + rpath("$ORIGIN:$ORIGIN/3.28.9/lib"));
  shared("libb.so", {}, "liba.so");
  EXPECT_THAT(loads("liba.so"), ElementsAre("libnccl.so.3 3.28.9 RPATH"));
  EXPECT_THAT(loads("3.28.9/lib/libnccl.so"), ElementsAre("libnccl.so.3 3.28.9 path"));
}

TEST_F(Why, AProgramOnThePathIsFoundByName) {
  link("bin/train", app(runpath("$ORIGIN/3.28.9/lib")));
  EXPECT_THAT(loads("train"), ElementsAre("libnccl.so.3 3.28.9 RUNPATH"));
}

TEST_F(Why, WhatTheModelDoesNotCoverIsSaid) {
  EXPECT_THAT(error_for(program("musl", {}, "-Wl,--dynamic-linker,/lib/ld-musl-x86_64.so.1")), HasSubstr("musl"));
  EXPECT_THAT(error_for(program("lost", {}, "-Wl,--dynamic-linker,/nowhere/ld.so")), HasSubstr("/nowhere/ld.so"));
  EXPECT_THAT(error_for("nothing"), HasSubstr("nothing: it is no file"));
  compile("static", "void _start(void) {}", "-static -nostdlib");
  EXPECT_THAT(diagnosis({"static"}), ElementsAre("note:static-program"));
  write("cut", bytes_of(app()).substr(0, 900));
  EXPECT_THAT(diagnosis({"cut"}), ElementsAre("error:damaged-file"));
}

TEST_F(Why, AProcessKeepsWhatItMappedThoughTheFileIsReplaced) {
  const std::string folder = fake("nccl", "3.28.9", "a b", {"NAMES=wheel"});
  compile(
      "app",
      "#include <stdio.h>\n#include <unistd.h>\nint main() { printf(\"%d\", getpid()); fclose(stdout); sleep(60); }",
      quoted_path(folder + "/libnccl.so.3") + runpath(folder));
  const std::string pid = shell("(./app &) | cat").out;
  link("proc", "/proc");
  const Json running = report({"why", "--pid", pid})["loads"];
  fake("nccl", "3.1.0", "a b", {"NAMES=wheel"});
  const Json replaced = report({"why", "--pid", pid})["loads"];
  kill(std::stoi(pid), SIGKILL);

  ASSERT_EQ(running.size(), 1U);
  EXPECT_EQ(Json({running[0]["path"], running[0]["version"], running[0]["via"]}),
            Json({folder + "/libnccl.so.3", "3.28.9", "process"}));
  EXPECT_THAT(replaced[0]["version"].dump(), ::testing::AnyOf("null", "\"3.28.9\""));
}

TEST_F(Why, ADeletedFileIsNeverReadFromItsOldPath) {
  const std::string file = nccl("3.28.9") + "/libnccl.so.3.28.9";
  write("proc/7/maps", "7f00-7f01 r-xp 00000000 fe:00 12345    " + file + " (deleted)\n");
  EXPECT_EQ(report({"why", "--pid", "7"})["loads"][0]["version"], nullptr);
  write("proc/7/maps", "");
  EXPECT_THAT(gpudeps({"why", "--pid", "7"}).err, HasSubstr("has ended"));
  remove("proc/7/maps");
  EXPECT_THAT(gpudeps({"why", "--pid", "7"}).err, HasSubstr("permission denied"));
  EXPECT_THAT(gpudeps({"why", "--pid", "8"}).err, HasSubstr("no such process"));
}

}  // namespace
}  // namespace gpudeps::testing
