#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "workshop/grade/intake.h"
#include "workshop/grade/reports/reports.h"
#include "workshop/support/documents.h"

namespace hiplab {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class IntakeTest : public testing::Test {
 protected:
  IntakeTest() {
    writeFiles(course_.path(),
               {{"02-saxpy/saxpy.hip", "starter"}, {"08-make/cuda/Makefile", "cuda"}});
    exercises_ = {{.name = "02-saxpy", .folder = course_ / "02-saxpy", .edit = {"saxpy.hip"}},
                  {.name = "08-make", .folder = course_ / "08-make", .edit = {"hip/Makefile"}}};
  }

  [[nodiscard]] Intake take(const Files& files) const {
    const TemporaryFolder folder;
    writeFiles(folder / "class", files);
    return takeIn(folder / "class", FileChooser(exercises_, {&exercises_[0], &exercises_[1]}));
  }

  /// "key=contents ..." for each submission.
  [[nodiscard]] std::string found(const Files& files) const {
    Strings parts;
    for (const Submission& submission : take(files).submissions) {
      parts.push_back(submission.key + "=");
      for (const auto& [exercise, attempt] : submission.attempts)
        parts.back() += attempt.begin()->second;
    }
    return join(parts, " ");
  }

 private:
  TemporaryFolder course_;
  std::vector<Exercise> exercises_;
};

TEST_F(IntakeTest, FindsEachAttendeeInAnyLayout) {
  const Files plain{{"ann/02-saxpy/saxpy.hip", "A"}, {"bob/saxpy.hip", "B"}};
  const std::vector<Files> layouts{
      plain,
      {{"all.zip", makeZip(plain)}},
      {{"x/y/ann/mine/ws/02-saxpy/saxpy.hip", "A"},
       {"x/y/bob/SAXPY.hip.txt", "B"},
       {"list.csv", ""}},
      {{"hiplab-ann.zip", makeZip({{"ann/saxpy.hip", "A"}, {"__MACOSX/ann/._saxpy.hip", "x"}})},
       {"bob.zip", makeZip({{"in.zip", makeZip({{"ws\\02-saxpy\\saxpy.hip", "B"}})}})},
       {"__MACOSX/._bob.zip", "x"}},
      {{"ann_saxpy.hip", "A"}, {"bob-saxpy.hip", "B"}},
      {{"ann/saxpy.hip", "A"},
       {"ann/02-saxpy/saxpy.hip", "starter"},
       {"bob/saxpy.hip", "B"},
       {"bob/old/saxpy.hip", "x"},
       {"bob/.hiplab/backups/02-saxpy/saxpy.hip", "x"}},
      {{"ann/hip/Makefile", "A"},
       {"ann/cuda/Makefile", "x"},
       {"bob/saxpy (2).hip", "B"},
       {"bob/saxpy.hip", "x"}}};
  for (const Files& layout : layouts)
    EXPECT_EQ(found(layout), "ann=A bob=B") << layout.begin()->first;
}

TEST_F(IntakeTest, TakesTheHeadersThatAnAttemptIncludes) {
  const std::string source = "#include \"my.h\"\n";
  const Intake intake = take({{"ann/ws/02-saxpy/saxpy.hip", source},
                              {"ann/ws/02-saxpy/my.h", "own"},
                              {"ann/ws/02-saxpy/unused.h", "x"},
                              {"ann/ws/08-make/my.h", "x"},
                              {"ann/zz/my.h", "x"},
                              {"bob.zip", makeZip({{"saxpy.hip", source}, {"my.h", "own"}})}});
  ASSERT_EQ(intake.submissions.size(), 2);
  for (const Submission& submission : intake.submissions)
    EXPECT_EQ(submission.attempts.at("02-saxpy"), (Files{{"my.h", "own"}, {"saxpy.hip", source}}));
}

TEST_F(IntakeTest, ReadsCanvasDownloads) {
  const Files download{{"doejane_LATE_4711_9_saxpy.hip", "old"},
                       {"doejane_LATE_4711_10_saxpy-1.hip", "J"},
                       {"doejane_12_77_my_work.zip", makeZip({{"saxpy.hip", "K"}})},
                       {"roe_5_text.html", ""},
                       {"LATE_anon_x7Kq_8_saxpy.hip", "N"}};
  const std::string expected = "anon-x7kq-x7kq=N doejane-12=K doejane-4711=J roe-5=";
  EXPECT_EQ(found(download), expected);
  EXPECT_EQ(found({{"submissions.zip", makeZip(download)}, {"gradebook.csv", ""}}), expected);
  EXPECT_TRUE(take(download).submissions[2].late);
  EXPECT_FALSE(take(download).submissions[1].late);
}

TEST_F(IntakeTest, ReadsMoodleDownloads) {
  const Files download{{"Zoë Doe_31_assignsubmission_file/saxpy.hip", "Z"},
                       {"Zoë Doe_31_assignsubmission_onlinetext/onlinetext.html", ""},
                       {"Al B_32_assignsubmission_file_/w.zip", makeZip({{"saxpy.hip", "A"}})},
                       {"Participant_33_assignsubmission_file_saxpy.hip", "P"}};
  EXPECT_EQ(found({{"Course-Task-9.zip", makeZip(download)}}),
            "al-b-32=A participant-33=P zoë-doe-31=Z");
}

TEST_F(IntakeTest, OneWorkspaceIsOneAttendee) {
  EXPECT_EQ(found({{"02-saxpy/saxpy.hip", "A"}, {"08-make/hip/Makefile", "B"}}), "class=AB");
  EXPECT_EQ(found({{"ann/02-saxpy/saxpy.hip", "A"}, {"ann/08-make/hip/Makefile", "B"}}), "ann=AB");
}

TEST_F(IntakeTest, ABadFileCostsOnlyItsOwner) {
  const std::string good = makeZip({{"saxpy.hip", std::string(500, 'x')}});
  const std::vector<std::pair<std::string, const char*>> cases{
      {makeZip({{"../../saxpy.hip", "x"}, {"saxpy.hip", "x"}}), "leads out of it"},
      {makeZip({{"saxpy.hip", std::string(2 * kLargestSource, ' ')}}), "larger than the limit"},
      {good.substr(0, 45), "cannot be unpacked"},
      {"this is no archive", "cannot be unpacked"}};
  for (const auto& [bytes, note] : cases) {
    const Files files{{"ann_1_1_w.zip", bytes}, {"bob_2_2_saxpy.hip", "B"}};
    for (const Files& layout : {files, Files{{"all.zip", makeZip(files)}}}) {
      EXPECT_EQ(found(layout), "ann-1= bob-2=B");
      EXPECT_THAT(take(layout).submissions[0].notes, testing::ElementsAre(HasSubstr(note)));
    }
  }
}

TEST_F(IntakeTest, DoubtsAnExerciseWhoseWorkMayLieElsewhere) {
  const auto doubted = [&](const Files& own) {
    Files files{{"zed/saxpy.hip", "Z"}};
    for (const auto& [path, contents] : own) files[concat("ann/", path)] = contents;
    Strings names;
    const Intake intake = take(files);
    for (const auto& [name, doubt] : intake.submissions[0].doubts) names.push_back(name);
    return join(names, " ");
  };
  const std::pair<std::string, std::string> makefile{"08-make/hip/Makefile", "mine"};
  const std::pair<std::string, std::string> starter{"02-saxpy/saxpy.hip", "starter"};
  for (const char* name : {"saxpy.cpp", "Saxpy-1.CU", "saxpy.hip.pdf", "ann_saxpy.cc",
                           "02-saxpy/final.hip", "work.zip"}) {
    EXPECT_THAT(doubted({makefile, starter, {name, "x"}}), HasSubstr("02-saxpy")) << name;
  }
  for (const std::string& contents : {std::string(), std::string("PK\3\4\0", 5)})
    EXPECT_EQ(doubted({makefile, {"saxpy.hip", contents}}), "02-saxpy");
  EXPECT_EQ(doubted({{"homework.docx", "x"}}), "02-saxpy 08-make");

  for (const char* name : {"02-saxpy/saxpy", "02-saxpy/saxpy.o", "notes.txt", "08-make/saxpy.cu"})
    EXPECT_EQ(doubted({makefile, starter, {name, "x"}}), "") << name;
  EXPECT_EQ(doubted({{"saxpy.hip", "mine"}, {"saxpy.cpp", "x"}}), "");
}

TEST_F(IntakeTest, NamesThatFoldAlikeKeepApart) {
  const Intake intake = take({{"Ann B/saxpy.hip", "1"}, {"ann_b/saxpy.hip", "2"}});
  ASSERT_EQ(intake.submissions.size(), 2);
  EXPECT_NE(intake.submissions[0].key, intake.submissions[1].key);
}

TEST_F(IntakeTest, DamagedArchivesNeverTouchOthers) {
  std::seed_seq seed{4};
  std::mt19937 random(seed);
  const std::string zip =
      makeZip({{"ws/02-saxpy/saxpy.hip", std::string(300, 'a')}, {"hiplab.json", "{}"}});
  for (int round = 0; round < 200; ++round) {
    std::string damaged = zip;
    for (int flips = 0; flips < 3; ++flips)
      damaged[random() % zip.size()] = static_cast<char>(random());
    ASSERT_THAT(found({{"ann.zip", damaged}, {"bob/saxpy.hip", "B"}}), testing::EndsWith(" bob=B"))
        << round;
  }
}

/// The sheet with 7.5 of 10 points for each submission.
std::string filled(const std::string& csv, const std::vector<Submission>& submissions,
                   const std::string& column = "") {
  const Exercise exercise{.name = "02-saxpy", .points = 10};
  const Roster roster = Roster::parse(csv, "r.csv", !submissions[0].moodleParticipant.empty());
  Gradebook book({&exercise}, submissions, &roster);
  for (Attendee& attendee : book.attendees) {
    attendee.verdicts = {
        {.exercise = "02-saxpy", .failure = "slow", .points = 7.5, .maxPoints = 10}};
  }
  return toPlainText(Sheet(roster, column).filled(book));
}

TEST(Sheet, FillsCanvasByIdAndScalesToItsMaximum) {
  const std::string head =
      "Student,ID,SIS Login ID,Section,Lab (99),Current Score\n,,,,Manual Posting,\n"
      "    Points Possible,,,,20.00,(read only)\n";
  EXPECT_EQ(filled(head + "\"Doe, Jane\",1,jd,A,3,9\n\"Doe, Jane\",2,je,A,,8\n=1+1,3,x,A,EX,7\n",
                   {{.label = "doejane", .canvasId = "2"}, {.label = "x", .canvasId = "3"}}, "Lab"),
            head + "\"Doe, Jane\",1,jd,A,3,9\n\"Doe, Jane\",2,je,A,15,8\n'=1+1,3,x,A,EX,7\n");
}

TEST(Sheet, ReadsCellsThatASpreadsheetChanged) {
  EXPECT_THAT(filled("ID,Student,Section,Lab（9）\n,Points\u00a0Possible,,\"２０,0\"\n1.0,Al,A,\n",
                     {{.canvasId = "1"}}, "Lab"),
              testing::EndsWith("Al,A,15\n"));
}

TEST(Sheet, AddsACanvasColumnWithItsMaximum) {
  EXPECT_EQ(
      filled("LastName;FirstName;ID;Section\nDoe;Jane;1;A\n", {{.label = "Jane_Doe"}}),
      "LastName,FirstName,ID,Section,HIP workshop\nPoints Possible,,,,10\nDoe,Jane,1,A,7.5\n");
}

TEST(Sheet, FillsAMoodleWorksheetInAnyLanguage) {
  const std::vector<Submission> submissions{{.label = "Jane Doe", .moodleParticipant = "31"}};
  const std::string english =
      "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
      "Last modified (submission),Last modified (grade),Feedback comments\n";
  const std::string german =
      "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Geändert,Kommentar\n";
  for (const auto& [head, word] :
       {std::pair(english, "Participant "), std::pair(german, "Teilnehmer/in")}) {
    const std::string other = concat(word, "32,Jane Doe,-,,100.00,Yes,-,-,\n");
    EXPECT_EQ(
        filled(concat(head, word, "31,Jane Doe,ok,,100.00,Yes,-,-,\n", other), submissions),
        concat(head, word, "31,Jane Doe,ok,75,100.00,Yes,-,-,02-saxpy: 7.5 of 10 (slow)\n", other));
  }
}

TEST(Sheet, KeepsItsDecimalMark) {
  const std::vector<Submission> al{{.label = "al"}};
  EXPECT_EQ(filled("Name;Quiz\nAl;1,5\n", al), "Name;Quiz;HIP workshop\nAl;\"1,5\";\"7,5\"\n");
  EXPECT_EQ(filled("Name;ID\nAl;1\n", al), "Name;ID;HIP workshop\nAl;1;\"7,5\"\n");
  EXPECT_EQ(filled("Name;Quiz\nAl;1.5\n", al), "Name;Quiz;HIP workshop\nAl;1.5;7.5\n");
  EXPECT_THAT(filled("Student;ID;Section;Lab\nPoints Possible;;;1.001,00\nAl;1;A;\n", al, "Lab"),
              testing::EndsWith("Al,1,A,\"750,75\"\n"));
  EXPECT_THAT(filled("Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Al,,\"5,00\"\n", al),
              HasSubstr("Al,\"3,75\","));
}

TEST(Roster, ARowOfSumsIsNobody) {
  const Roster roster = Roster::parse(
      "Name,ID,Mark\nSum,7,1\nTotal Recall,8,2\nSum,,3\nTotal:,2,3\n,TOTAL (2 people),3\n", "r");
  ASSERT_EQ(roster.people.size(), 2);
  EXPECT_EQ(roster.people[1].name, "Total Recall");
  EXPECT_EQ(filled("Name,Lab\nAl,\nTotal,9\n", {{.label = "al"}, {.label = "total"}}, "Lab"),
            "Name,Lab\nAl,7.5\nTotal,9\n");
}

TEST(Roster, LeadingZerosMatterOnlyBetweenTwoPeople) {
  const Roster roster = Roster::parse("Name,ID\nAl,1003\nBo,001004\nCy,05\nDi,005\n", "r");
  const auto person = [&](const Submission& submission) {
    const auto match = roster.match(submission);
    return match ? roster.people[match->person].name : "nobody";
  };
  EXPECT_EQ(person({.label = "001003"}), "Al");
  EXPECT_EQ(person({.label = "lab2_1004"}), "Bo");
  EXPECT_EQ(person({.label = "x", .claimedId = "1004"}), "Bo");
  EXPECT_EQ(person({.label = "005"}), "Di");
  EXPECT_EQ(person({.label = "5"}), "nobody");
  EXPECT_EQ(person({.label = "10030"}), "nobody");
}

TEST(Roster, MatchesEverySpellingOfAPerson) {
  const Roster roster = Roster::parse(
      "Spring class\n\nName,Student ID,Email\n\"van Dé, Zoë\",s1234,zv@x.org\nAl,s2,\n", "r");
  for (const char* label : {"Zoë van Dé", "zoe_van_de", "Zoe\xcc\x88 van De", "vandezoe", "S1234",
                            "lab1-s1234", "zv", "zv@x.org"}) {
    const auto match = roster.match({.label = label});
    EXPECT_TRUE(match && match->person == 0) << label;
  }
  EXPECT_FALSE(roster.match({.label = "zoe"}));
}

TEST(Roster, NeverGuessesBetweenPeopleOrSubmissions) {
  EXPECT_EQ(filled("Name,ID\nAl,1\nAl,2\n", {{.label = "al"}}),
            "Name,ID,HIP workshop\nAl,1,\nAl,2,\n");
  EXPECT_EQ(filled("Name,ID\nAl,1\n", {{.label = "al"}, {.label = "1"}}),
            "Name,ID,HIP workshop\nAl,1,\n");

  const Roster roster = Roster::parse("Name\nAl\n", "r");
  const std::vector<Submission> submissions{{.label = "impostor", .claimedName = "Al"},
                                            {.label = "al"}};
  const Gradebook book({}, submissions, &roster);
  EXPECT_EQ(book.attendees[0].submission, &submissions[1]);
  EXPECT_EQ(book.warnings.size(), 1);
}

TEST(Roster, SaysWhatIsWrongWithATable) {
  const auto refuses = [](const char* csv, const char* column, const char* part) {
    EXPECT_THAT([&] { filled(csv, {{.label = "al"}}, column); },
                ThrowsMessage<Error>(HasSubstr(part)));
  };
  refuses("Al,1\n", "", "r.csv:1: no column is called Name");
  refuses("Name,ID\nAl,1\nDoe, Jane,2\n", "", "r.csv:3: this row has 3 cells");
  refuses("Student,ID,Section,Lab\nAl,1,A,\n", "Lab", "r.csv:2: 'Lab' has no Points Possible");
  refuses("Identifier,Grade,Maximum Grade\nParticipant 1,,n/a\n", "", "r.csv:2: the maximum");
  refuses("Name,ID\n", "", "nobody is listed");
  refuses("Name,ID\nAl,1\n", "ID", "says who is who");
}

}  // namespace
}  // namespace hiplab
