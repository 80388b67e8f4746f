#include "checkers/check.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <stdexcept>

#include "checkers/text.h"

namespace checkers {
namespace {

// The sum of one value is that value, so a shell script can stand in for a right program.
const std::string kRight = "cp x.in sum.out; ";

Request scriptRequest(const std::string& script, const std::string& backend = "") {
  return {.kernel = "reduction",
          .command = {"sh", "-c", "cd \"$0\"; " + script, "{exchange}"},
          .onlyCase = "-n 1",
          .backend = backend};
}

std::string patternOf(const Request& request) {
  const Result result = check(request);
  EXPECT_EQ(result.status, result.failure ? Status::kFail : Status::kPass);
  return result.failure ? result.failure->pattern : "";
}

std::string reporting(const std::string& line) {
  return "printf '" + line + "\\n' >> report.tsv; ";
}

TEST(Check, JudgesWhatAProgramLeavesBehind) {
  const std::pair<std::string, const char*> scripts[] = {
      {kRight, ""},
      {"echo PASSED", "no-output"},
      {kRight + "exit 3", "exit-code"},
      {kRight + "exit 77", "exit-code"},
      {kRight + "kill -SEGV $$", "crash"},
      {"exit 139", "crash"},
      {"yes", "output-flood"},
      {"ln -s x.in sum.out", "no-output"},
      {"mkfifo sum.out report.tsv", "no-output"},
      {"mkdir sum.out", "no-output"},
      {": > sum.out", "wrong-size"},
      {"truncate -s 1T sum.out", "wrong-size"},
      {"head -c 8 /dev/zero > sum.out", "all-unchanged"},
      {"echo 'a.hip:3: error: f() failed: no [hipErrorOutOfMemory]'; exit 1", "runtime-error"},
      {"echo 'a.hip:3: error: kernel reads [out-of-bounds]'; exit 86", "backend-check"},
      {kRight + "head -c 5000 /dev/urandom | tr -d a-z > report.tsv", ""},
      {kRight + reporting(R"(rate\tsum\tGB/s\t990\t1000\t0.1\t0)"), ""},
      {kRight + reporting(R"(rate\tsum\tGB/s\t1010\t1000\t0.1\t0)"), "impossible-rate"},
      {kRight + reporting(R"(rate\tsum\tGB/s\t3000\t1000\t0.1\t1)"), ""},
      {kRight + reporting(R"(rate\tsum\tGB/s\t1e6\t1e9\t0.1\t0)"), "impossible-rate"},
      {kRight + reporting(R"(rate\tsum\tGB/s\tnan\t0\t0.1\t0)"), "impossible-rate"},
      {kRight + reporting(R"(rate\tsum\tGB/s\t1\t0\t0\t0)"), "impossible-rate"}};
  for (const auto& [script, pattern] : scripts) {
    EXPECT_EQ(patternOf(scriptRequest(script)), pattern) << script;
  }
}

TEST(Check, DemandsThatTheNamedBackEndDidTheWork) {
  const auto launches = [](const char* count) {
    return format(R"(echo '{"totals":{"launches":%s},"launches":[]}' > cpu-0.json; )", count);
  };
  const std::string emulated = reporting(R"(device\tCPU\tgfx90a\t64\t1)");
  EXPECT_EQ(patternOf(scriptRequest(kRight, "cpu")), "no-kernel");
  EXPECT_EQ(patternOf(scriptRequest(kRight + launches("0"), "cpu")), "no-kernel");
  EXPECT_EQ(patternOf(scriptRequest(kRight + launches("2"), "cpu")), "");
  EXPECT_EQ(patternOf(scriptRequest(kRight, "amd")), "wrong-device");
  EXPECT_EQ(patternOf(scriptRequest(kRight + emulated + launches("1"), "amd")), "wrong-device");

  const std::string asGpu = reporting(R"(device\tMI50\tgfx906\t64\t0)");
  const std::string simulated =
      R"(echo '{"backend": "sim", "totals":{"launches":1}}' > cpu-0.json; )";
  EXPECT_EQ(patternOf(scriptRequest(kRight + simulated, "sim")), "");
  EXPECT_EQ(patternOf(scriptRequest(kRight + launches("1"), "sim")), "wrong-device");
  EXPECT_EQ(patternOf(scriptRequest(kRight + asGpu + simulated, "amd")), "wrong-device");

  const Result result = check(scriptRequest(kRight + asGpu, "amd"));
  EXPECT_EQ(result.status, Status::kPass);
  EXPECT_EQ(result.device.value_or(Device{}).architecture, "gfx906");
}

TEST(Check, SkipsAMissingGpuOnlyOnRequest) {
  Request request = scriptRequest(reporting("no-device") + "exit 77");
  EXPECT_EQ(patternOf(request), "no-device");
  request.skipWithoutGpu = true;
  EXPECT_EQ(check(request).status, Status::kSkip);
}

TEST(Check, NamesAHangAndAMissingProgram) {
  Request request = scriptRequest("trap '' TERM; sleep 600");
  request.timeoutSeconds = 0.1;
  EXPECT_EQ(patternOf(request), "timeout");
  request.command = {"./no-such-program"};
  EXPECT_EQ(patternOf(request), "cannot-start");
}

TEST(Check, DrawsFreshInputsUnlessGivenASeed) {
  Request request = scriptRequest("cksum x.in");
  const Result first = check(request);
  EXPECT_NE(check(request).failure->log, first.failure->log);
  request.seed = first.seed;
  EXPECT_EQ(check(request).failure->log, first.failure->log);
}

TEST(Check, RepeatsOneCaseWithTheInputsThatItHadAmongAll) {
  Request request = scriptRequest("cksum x.in");
  request.seed = 5;
  request.onlyCase = "";
  const Result all = check(request);
  request.onlyCase = all.cases.back().arguments;
  EXPECT_EQ(check(request).failure->log, all.failure->log);
}

TEST(Check, RemovesItsFolder) {
  const std::string log = check(scriptRequest("mkdir -p a/b; printf %s \"$0\"")).failure->log;
  EXPECT_NE(log.find("hiplab-check-"), std::string::npos);
  EXPECT_NE(access(log.c_str(), F_OK), 0);
}

TEST(Check, RefusesABadRequest) {
  const Request requests[] = {
      {.kernel = "fft", .command = {"true"}},
      {.kernel = "saxpy"},
      {.kernel = "saxpy", .command = {"true"}, .backend = "intel"},
      {.kernel = "saxpy", .command = {"true"}, .scratch = "no/such/folder"},
      {.kernel = "saxpy", .command = {"true"}, .onlyCase = "-n 0"},
      {.kernel = "saxpy", .command = {"true"}, .onlyCase = "-q 5"},
      {.kernel = "saxpy", .command = {"true"}, .onlyCase = "-n 99999999999999999999"},
      {.kernel = "jacobi", .command = {"true"}, .onlyCase = "-x 1000000 -y 1000000"}};
  for (const Request& request : requests) EXPECT_THROW(check(request), std::runtime_error);
}

TEST(Process, EndsWhatAProgramLeavesRunning) {
  const hiplab::Outcome result = hiplab::run({.command = {"sh", "-c", "sleep 600 & printf $!"}});
  EXPECT_TRUE(result.ok());
  // Until its new parent reaps it, a killed process stays as a zombie.
  const std::string gone = "while grep -qs '^State:.[^Z]' /proc/$0/status; do sleep 0.01; done";
  EXPECT_TRUE(hiplab::run({.command = {"sh", "-c", gone, result.out}}).ok());
}

TEST(Process, SetsTheEnvironmentAndFolder) {
  const hiplab::Outcome result = hiplab::run({.command = {"sh", "-c", "echo $HOME $PWD >&2"},
                                              .folder = "/",
                                              .environment = {{"HOME", "b"}}});
  EXPECT_EQ(result.err, "b /\n");
}

TEST(Result, KeepsItsJsonFormat) {
  const Result result{.name = "a\"b",
                      .kernel = "saxpy",
                      .seed = 7,
                      .backend = "cpu",
                      .device = Device{"GPU", "gfx90a", 64, true},
                      .cases = {{"-n 1", false, 1, 2, 0.5, {{"saxpy", "GB/s", 3, 4, 0.25}}}},
                      .failure = Failure{"not-finite", "x\ny", "\\", "", "\x1b\xff\xc3\xa9",
                                         Mismatch{"y", 1, 1, 0, 0, 1.5, __builtin_nan(""), 0.125}}};
  EXPECT_EQ(toJson(result),
            R"({"format": 1, "name": "a\"b", "kernel": "saxpy", "status": "fail", "seed": 7, )"
            R"("backend": "cpu", "device": {"name": "GPU", "architecture": "gfx90a", )"
            R"("wavefront": 64, "emulated": true}, "cases": [{"arguments": "-n 1", )"
            R"("passed": false, "values": 1, "launches": 2, "seconds": 0.5, "rates": [{"name": )"
            R"("saxpy", "unit": "GB/s", "value": 3, "peak": 4, "seconds": 0.25}]}], "failure": )"
            R"({"pattern": "not-finite", "detail": "", "summary": "x\ny", "advice": "\\", )"
            R"("log": "?é", "mismatch": {"array": "y", "wrong": 1, "total": 1, "first": 0, )"
            R"("last": 0, "expected": 1.5, "actual": null, "tolerance": 0.125}}})"
            "\n");
}

}  // namespace
}  // namespace checkers
