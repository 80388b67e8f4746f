#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <random>

#include "support/files.h"
#include "support/process.h"
#include "workshop/support/csv.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string randomText(std::mt19937& random, const Strings& pieces) {
  std::string text;
  for (unsigned length = random() % 12; length > 0; --length)
    text += pieces[random() % pieces.size()];
  return text;
}

std::vector<Strings> cellsOf(const std::string& bytes) {
  std::vector<Strings> rows;
  for (const CsvRow& row : parseCsv(bytes, "t.csv").rows) rows.push_back(row.cells);
  return rows;
}

TEST(Text, EveryEncodingGivesTheSameText) {
  for (const std::string& bytes :
       {"Zoë\n"s, "\xef\xbb\xbfZoë\r\n"s, "Zo\xeb\r"s, "\xff\xfeZ\0o\0\xeb\0\r\0\n\0"s}) {
    EXPECT_EQ(toPlainText(bytes), "Zoë\n");
  }
  EXPECT_EQ(toUtf8("\x80 \x9f"), "€ Ÿ");
}

TEST(Text, PrintableDropsWhatATerminalWouldObey) {
  EXPECT_EQ(printable("\x1b[31mred\x1b[0m\a\r\xc2\x9b\tok\n"), "red\tok\n");
  EXPECT_EQ(escapeMarkup("<b a='\"'>&\x01"), "&lt;b a=&#39;&quot;&#39;&gt;&amp;");
}

TEST(Text, AnyBytesBecomeValidUtf8) {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(random() % 16, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random());
    ASSERT_TRUE(json::isUTF8(printable(bytes))) << round;
    ASSERT_TRUE(json::isUTF8(toUtf8(bytes))) << round;
  }
}

TEST(Text, TheShellGivesQuotedWordsBack) {
  std::seed_seq seed{2};
  std::mt19937 random(seed);
  Strings command{"printf", "%s\\0"};
  std::string expected;
  for (int round = 0; round < 300; ++round) {
    command.push_back(
        randomText(random, {"'", "\"", "$x", "`", " ", "\n", "*", "\\", ";", "a", "é", "~", "#"}));
    expected += command.back() + '\0';
  }
  EXPECT_EQ(run({.command = {"sh", "-c", shellCommand(command)}}).out, expected);
}

TEST(Csv, ReadsATableHoweverItWasSaved) {
  const std::vector<Strings> expected{{"Name", "ID"}, {"Doe, Zoë", "1"}};
  for (const char* bytes :
       {"Name,ID\n\"Doe, Zoë\",1", "\xef\xbb\xbfName;ID\r\n\r\nDoe, Zoë;1\r\n;\r\n",
        "Name\tID\rDoe, Zo\xeb\t1\r", "sep=;\nName;ID\nDoe, Zoë;1\n"}) {
    EXPECT_EQ(cellsOf(bytes), expected) << bytes;
  }
}

TEST(Csv, NamesTheLineOfAnOpenQuote) {
  EXPECT_THAT([] { parseCsv("a,b\n1,2\n\"3,4\n", "t.csv"); },
              ThrowsMessage<Error>(HasSubstr("t.csv:3:")));
  EXPECT_THAT([] { parseCsv("PK\x03\x04", "t.xlsx"); },
              ThrowsMessage<Error>(HasSubstr("save it as CSV")));
}

TEST(Csv, WrittenRowsReadBack) {
  std::seed_seq seed{3};
  std::mt19937 random(seed);
  for (int round = 0; round < 500; ++round) {
    std::vector<Strings> rows{{"Name", "ID", "Note"}};
    std::string text = formatCsvRow(rows[0]);
    for (int row = 0; row < 3; ++row) {
      const Strings pieces{",", ";", "\"", "\n", "\t", " ", "é", "x"};
      rows.push_back({"n" + randomText(random, pieces), randomText(random, pieces),
                      randomText(random, pieces)});
      text += formatCsvRow(rows.back());
    }
    ASSERT_EQ(cellsOf(text), rows) << text;
  }
}

TEST(Csv, FormulasStayText) {
  for (const std::string formula : {"=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1"}) {
    EXPECT_EQ(spreadsheetText(formula), "'" + formula);
  }
  for (const std::string plain : {"-", "-1.5", "-1,5", "a=b", ""})
    EXPECT_EQ(spreadsheetText(plain), plain);
}

TEST(Json, ErrorsNameFileAndLine) {
  const auto message = [](const std::string& text, const char* part) {
    EXPECT_THAT([&] { JsonObject::parse(text, "f.json").requireFormat(1); },
                ThrowsMessage<Error>(HasSubstr(part)));
  };
  message("{\n\"a\": 1,\n}", "f.json:3: not valid JSON");
  message("{\n\"format\": \"1\"}", "f.json:2: \"format\" must be a number");
  message("{\"format\": 2}", "newer release");
  message(std::string(100000, '['), "nested too deeply");
}

TEST(Files, AFailedWriteLeavesNothingBehind) {
  const TemporaryFolder folder;
  writeFile(folder / "taken/file", "kept");
  EXPECT_THROW(writeFile(folder / "taken", "x"), Error);
  EXPECT_EQ(listFiles(folder.path()), Strings{"taken/file"});
}

TEST(Files, RefusesPipesAndOversizedFiles) {
  const TemporaryFolder folder;
  ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
  writeFile(folder / "big", "12345");
  EXPECT_THROW(readFile(folder / "pipe"), Error);
  EXPECT_THROW(readFile(folder / "big", 4), Error);
  EXPECT_EQ(readFile(folder / "big", 5), "12345");
}

TEST(Process, ReportsHowItEnded) {
  const Outcome exited = run(
      {.command = {"sh", "-c", "echo $A; echo err >&2; exit 3"}, .environment = {{"A", "out"}}});
  EXPECT_EQ(exited.out + exited.err + exited.describe(), "out\nerr\nexited with status 3");
  EXPECT_EQ(run({.command = {"sh", "-c", "kill -SEGV $$"}}).end, Outcome::End::kSignalled);
  EXPECT_EQ(run({.command = {"no-such-program"}}).code, 127);
  EXPECT_EQ(run({.command = {"sleep", "600"}, .limits = {.seconds = 0.1}}).end,
            Outcome::End::kTime);
  EXPECT_EQ(run({.command = {"yes"}, .limits = {.outputBytes = 1000}}).end, Outcome::End::kOutput);
}

TEST(Process, DoesNotWaitForAChildLeftBehind) {
  const Outcome outcome =
      run({.command = {"sh", "-c", "sleep 600 & echo done"}, .limits = {.seconds = 300}});
  EXPECT_TRUE(outcome.ok());
  EXPECT_EQ(outcome.out, "done\n");
}

}  // namespace
}  // namespace hiplab
