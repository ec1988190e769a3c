// How surely importing a package comes to one of its extensions.
#include "packages/package_source.h"
#include "sandbox.h"

namespace gpudeps::testing {
namespace {

std::optional<Reach> reach_with(const std::map<std::string, std::string>& modules) {
  MemoryFileSystem files;
  for (const auto& [name, text] : modules)
    files.add_file("/site/pkg/" + name, replace_all(text, "@", "from . import _C"));
  const UseFileSystem use(files);
  return PackageSource({"/site/pkg"}, {"3.12", "x86_64"}).reach_of("/site/pkg/_C.abi3.so");
}

void expect_reach(std::optional<Reach> reach, const Strings& sources) {
  for (const std::string& source : sources) EXPECT_EQ(reach_with({{"__init__.py", source}}), reach) << source;
}

TEST(ImportReach, ATestThatHoldsHereIsRun) {
  expect_reach(
      Reach::always,
      {"if sys.platform == 'linux':\n  @", "if os.name != 'nt': x = 1; @",
       "if sys.platform.startswith(('win', 'cygwin')):\n  pass\nelif platform.system().lower() == 'linux':\n  @",
       "if not TYPE_CHECKING and (platform.machine() in ['x86_64', 'AMD64'] or f()):\n  @",
       "if sys.version_info < (3, 9):\n  pass\nelse:\n  @", "if sys.version_info[:2] == (3, 12):\n  @",
       "if 'linux' in sys.platform:\r\n\t@\r\n", "IS_WINDOWS = os.name == 'nt'\nif not IS_WINDOWS:\n  @",
       "if __NUMPY_SETUP__:\n  pass\nelse:\n  @", "with lock:\n  @"});
}

TEST(ImportReach, ABranchThatIsNotTakenHereIsGuarded) {
  expect_reach(Reach::guarded,
               {"if sys.platform == 'win32':\n  @", "if typing.TYPE_CHECKING:\n  @", "if f() and os.name == 'nt':\n  @",
                "if sys.version_info >= (3, 12):\n  pass\nelif f():\n  @", "if __name__ == '__main__':\n  @",
                "if platform.machine() not in ('x86_64',):\n  @"});
}

TEST(ImportReach, OnlyAHandlerThatCatchesTheFailureGuards) {
  expect_reach(Reach::guarded, {"try:\n  @\nexcept ImportError:\n  pass", "try: @\nexcept: pass",
                                "try:\n  @\nexcept (KeyError, OSError) as e:\n  warn(e)",
                                "with contextlib.suppress(ImportError):\n  @"});
  expect_reach(Reach::always, {"try:\n  @\nexcept ImportError as e:\n  raise RuntimeError from e",
                               "try:\n  @\nexcept ModuleNotFoundError:\n  pass", "try:\n  @\nfinally:\n  pass",
                               "with suppress(KeyError):\n  @"});
}

TEST(ImportReach, WhatCannotBeDecidedIsUnknown) {
  expect_reach(Reach::unknown,
               {"if has_gpu():\n  @", "def f():\n  @", "if f():\n  pass\nelse:\n  @",
                "if sys.version_info >= (3, 12, 4):\n  @", "try:\n  @\nexcept ImportError:\n  if strict:\n    raise",
                "try:\n  import a\nexcept ImportError:\n  @", "X = os.name == 'nt'\nX = f()\nif X:\n  @",
                "if " + std::string(100000, '(') + "x" + std::string(100000, ')') + ":\n  @"});
  expect_reach(std::nullopt, {"", "# @", "'''\n@\n'''"});
}

TEST(ImportReach, ItPassesDownThroughModulesByTheSurestWay) {
  const std::string guarded = "try:\n  from . import a\nexcept ImportError:\n  pass\n";
  EXPECT_EQ(reach_with({{"__init__.py", guarded}, {"a.py", "@"}}), Reach::guarded);
  EXPECT_EQ(reach_with({{"__init__.py", "def f():\n  import pkg.a"}, {"a.py", "@"}}), Reach::unknown);
  EXPECT_EQ(
      reach_with({{"__init__.py", guarded + "import pkg.b.c"}, {"b/__init__.py", "from .. import a"}, {"a.py", "@"}}),
      Reach::always);
}

}  // namespace
}  // namespace gpudeps::testing
