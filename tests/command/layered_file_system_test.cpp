#include "fs/layered_file_system.h"

#include "command/sandbox.h"

namespace gpudeps::testing {
namespace {

TEST(Layers, NoPathLeadsOutOfARoot) {
  MemoryFileSystem host;
  host.add_file("/secret", "the host's");
  host.add_file("/image/secret", "the image's");
  host.add_file("/image/proc/driver/nvidia/version", "the host's");
  host.add_link("/image/a/absolute", "/secret");
  host.add_link("/image/a/up", "../../..");
  host.add_link("/image/a/kernel", "/proc/driver");
  host.add_link("/image/a/loop", "/a/loop");
  const RootedFileSystem rooted(host, "/image");
  const UseFileSystem use(rooted);
  for (const char* path : {"/secret", "/../secret", "/a/absolute", "/a/up/secret", "/a/up/../a/absolute"})
    EXPECT_EQ(read_text(path), "the image's") << path;
  for (const std::string& path :
       Strings{"/image/secret", "/a/kernel/nvidia/version", "/a/loop", std::string("/..\0", 4)})
    EXPECT_FALSE(file_status(path)) << path;
  EXPECT_THAT(names_in("/a/up"), ElementsAre("a", "secret"));
  EXPECT_EQ(real_path("/a/absolute"), "/secret");
}

TEST(Layers, AddedFilesLieAmongTheOthersByEveryPathAndHiddenOnesAreGone) {
  MemoryFileSystem host;
  host.add_file("/env/lib/kept", "kept");
  host.add_file("/env/lib/old/a", "old");
  host.add_file("/env/lib/old/b", "old");
  host.add_link("/env/lib64", "lib");
  LayeredFileSystem layered(host);
  layered.hide("/env/lib64/old");
  layered.add("/env/lib64/old/a", {Region("new")});
  layered.add("/env/lib/new/deep/program", {Region("code"), true});
  const UseFileSystem use(layered);
  EXPECT_THAT(names_in("/env/lib"), ElementsAre("kept", "new", "old"));
  EXPECT_THAT(names_in("/env/lib/old"), ElementsAre("a"));
  EXPECT_EQ(read_text("/env/lib64/new/deep/../../old/a"), "new");
  EXPECT_EQ(read_text("/env/lib/new/../kept"), "kept");
  EXPECT_TRUE(same_file("/env/lib/old/a", "/env/lib64/old/a"));
  EXPECT_FALSE(is_present("/env/lib/old/b") || is_present("/env/lib/ne"));
  EXPECT_TRUE(may_run("/env/lib/new/deep/program") && !may_run("/env/lib/old/a"));
}

}  // namespace
}  // namespace gpudeps::testing
