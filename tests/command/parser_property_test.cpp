// Seeded mutations of valid input. tests/fuzz runs the same parsers under libFuzzer.
#include <random>

#include "command/sandbox.h"
#include "fs/byte_search.h"
#include "fuzz/parsers.h"
#include "packages/distribution.h"
#include "support/samples.h"
#include "util/quoting.h"

namespace gpudeps::testing {
namespace {

std::string mutated(std::string bytes, std::mt19937& random) {
  const Strings pieces{std::string(8, '\xff'),      std::string(8, '\0'), "\x7f", "\"", "{", "\n",
                       packed(uint32_t{0x80000000})};
  for (size_t count = 1 + (random() % 3); count > 0 && !bytes.empty(); --count) {
    // Most of a binary's tables lie near its two ends.
    const size_t near = random() % std::min<size_t>(bytes.size(), 2000);
    const size_t at = random() % 2 == 0 ? near : bytes.size() - 1 - near;
    const std::string piece =
        random() % 2 == 0 ? pieces[random() % pieces.size()] : packed(static_cast<uint8_t>(random()));
    if (random() % 10 == 0) {
      bytes.resize(at);
    } else {
      bytes.replace(at, piece.size(), piece);
    }
  }
  return bytes;
}

using Properties = Sandbox;

TEST_F(Properties, EveryParserAcceptsItsSamplesAndSurvivesTheirMutations) {
  auto samples = hand_made_samples();
  samples.emplace("elf", bytes_of(fake("nccl", "2.26.2", "a", {"STATIC=ON"}) + "/libnccl.so"));
  samples.emplace("elf", bytes_of(fake("cudnn", "9.12.0", "a") + "/libcudnn.so"));
  samples.emplace("archive", bytes_of("a/lib/libnccl_static.a"));
  std::map<std::string, int> refused;
  for (const auto& [name, bytes] : samples) {
    ASSERT_TRUE(parsers().at(name)(bytes)) << name;
    for (unsigned seed = 0; seed < 1000; ++seed) {
      std::mt19937 random(seed);
      refused[name] += parsers().at(name)(mutated(bytes, random)) ? 0 : 1;
    }
  }
  for (const auto& [name, parse] : parsers()) EXPECT_GT(refused[name], 0) << name;
}

TEST_F(Properties, TheFastSearchFindsWhatAPlainOneFinds) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    std::string text(seed < 20 ? random() % 200 : 65530 + (random() % 12), 'a');
    for (char& letter : text) letter = "ab\0\x81"[random() % 4];
    const Strings needles{
        "ab" + text.substr(0, seed % 7),
        text.substr(text.size() - std::min<size_t>(text.size(), 1 + seed % 9)) + (text.empty() ? "b" : "")};
    std::set<uint64_t> plain;
    std::vector<uint64_t> fast;
    for (const std::string& needle : needles) {
      for (size_t at = text.find(needle); at != std::string::npos; at = text.find(needle, at + 1)) plain.insert(at);
    }
    search(open_file(write("text", text)), needles, [&](uint64_t offset) {
      fast.push_back(offset);
      return true;
    });
    ASSERT_TRUE(std::ranges::equal(fast, plain)) << "seed " << seed;
  }
}

TEST_F(Properties, AnyBytesComeBackFromTheShellAndNoneReachTheTerminalRaw) {
  Strings texts;
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    std::string& text = texts.emplace_back();
    while (random() % 6 != 0) text += static_cast<char>(1 + (random() % (seed % 2 == 0 ? 255 : 126)));
    if (text.ends_with('\n')) text += '.';
  }
  const std::string line = shell_words(texts);
  EXPECT_EQ(printable(line), line);
  EXPECT_EQ(shell("printf '%s\\0' " + line).out, join(texts, std::string_view("\0", 1)) + '\0');
}

TEST_F(Properties, ARecordMayHaveCrlfABomAndQuotedCommas) {
  std::vector<RecordedFile> files;
  read_record("\xef\xbb\xbf\"a,\"\"b\"\"/libnccl.so.2\",sha256=x,12\r\n\r\nRECORD,,\r\n",
              [&](const RecordedFile& file) { files.push_back(file); });
  ASSERT_EQ(files.size(), 2U);
  EXPECT_EQ(files[0].path + " " + files[0].hash, "a,\"b\"/libnccl.so.2 sha256=x");
  EXPECT_EQ(files[0].size, 12U);
  EXPECT_EQ(files[1].size, std::nullopt);
}

TEST(CondaRecord, AMemberIsReadWhereverItLies) {
  for (size_t before = 16300; before < 16400; ++before) {
    MemoryFileSystem files;
    files.add_file("/env/conda-meta/a-1-0.json",
                   R"({"link": {"depends": ["nested"]}, "pad": ")" + std::string(before, ' ') +
                       R"(", "depends": ["nccl >=2.27", "b"], "url": "https:\/\/host\/a", "files": ["lib/cut)");
    const UseFileSystem use(files);
    const CondaPackage package = conda_packages("/env").at(0);
    EXPECT_EQ(package.member("depends"), (Strings{"nccl >=2.27", "b"}));
    EXPECT_EQ(package.member("url"), Strings{"https://host/a"});
    EXPECT_EQ(package.member("files"), Strings{});
  }
}

}  // namespace
}  // namespace gpudeps::testing
