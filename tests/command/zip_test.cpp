#include <random>

#include "binary/zip_contents.h"
#include "command/sandbox.h"
#include "support/samples.h"

namespace gpudeps::testing {
namespace {

std::string zip_refusal(const std::string& archive) {
  try {
    contents_of(read_zip(Region(archive)));
  } catch (const FormatError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Zip, MembersAreReadInAnyOrder) {
  std::mt19937 random(1);  // NOLINT(*-msc32-c,*-msc51-cpp,*-random-generator-seed): the same in every run
  std::vector<ZipEntry> entries;
  // Together they pass what is kept in memory, and some end just at the end of a chunk.
  for (const size_t size : {0U, 1U, 32768U, 131072U, 131073U, 1000000U, 17000000U, 70000U}) {
    std::string bytes(size, 'a');
    for (size_t at = 0; at < size; at += 1 + random() % 900) bytes[at] = static_cast<char>(random());
    entries.push_back({std::to_string(size), bytes, size != 70000});
  }
  for (const bool is_zip64 : {false, true}) {
    const std::vector<Region> contents = contents_of(read_zip(Region(zip_archive(entries, is_zip64))));
    ASSERT_EQ(contents.size(), entries.size());
    for (int turn = 0; turn < 3000; ++turn) {
      const size_t index = random() % entries.size();
      const std::string& bytes = entries[index].bytes;
      const size_t offset = random() % (bytes.size() + 1);
      const size_t length = random() % 70000;
      ASSERT_TRUE(contents[index].peek(offset, length) == bytes.substr(offset, length)) << "turn " << turn;
    }
  }
}

TEST(Zip, AnArchiveThatIsCutAnywhereOrHasAWrongByteInAMemberIsRefused) {
  const std::string whole = zip_archive({{"a", "stored text", false}, {"b", list_report("gpu01", "2.26.2")}});
  ASSERT_EQ(zip_refusal(whole), "accepted");
  for (size_t size = 2; size < whole.size(); ++size)
    EXPECT_THAT(zip_refusal(whole.substr(0, size)), HasSubstr("truncated")) << size;
  EXPECT_THAT(zip_refusal(replace_all(whole, "stored", "Stored")), HasSubstr("its member a is corrupt"));
  std::string flipped = whole;
  flipped[whole.find("PK\1\2") - 30] ^= 4;
  EXPECT_THAT(zip_refusal(flipped), HasSubstr("its member b is "));
  EXPECT_EQ(zip_refusal("<html>Not found</html>"), "it is no zip archive");
}

TEST(Zip, ANameThatLeadsOutsideIsRefused) {
  for (const char* name : {"../a", "a/../../b", "/etc/a", R"(a\..\..\b)"})
    EXPECT_THAT(zip_refusal(zip_archive({{name, ""}})), HasSubstr("leads outside")) << name;
  EXPECT_EQ(zip_refusal(zip_archive({{"a..b/..c", ""}})), "accepted");
}

TEST(Zip, ExpansionIsLimitedByWhatTheDirectoryClaimsAndTheClaimIsHeld) {
  EXPECT_THAT(zip_refusal(zip_archive({{"a", "", true, 200 << 20}, {"b", "", true, 200 << 20}})),
              HasSubstr("past the limit of 268435456"));
  EXPECT_THAT(zip_refusal(zip_archive({{"a", std::string(1 << 20, 'x'), true, 5}})), HasSubstr("its size"));
}

}  // namespace
}  // namespace gpudeps::testing
