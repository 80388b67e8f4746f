#include "hipify/translate/includes.h"
#include "hipify/translate/names.h"
#include "hipify/translate/rule.h"

// What cuFFTW has and hipFFTW does not. FFTW has these names too, so they are in no table.
#define HIPIFY_FFTW_GAPS(prefix)                                                                   \
  prefix "_iodim " prefix "_iodim64 " prefix "_plan_many_dft " prefix "_plan_many_dft_c2r " prefix \
         "_plan_many_dft_r2c " prefix "_plan_guru_dft " prefix "_plan_guru_dft_c2r " prefix        \
         "_plan_guru_dft_r2c " prefix "_plan_guru64_dft " prefix "_plan_guru64_dft_c2r " prefix    \
         "_plan_guru64_dft_r2c " prefix "_export_wisdom_to_file " prefix                           \
         "_import_wisdom_from_file "

namespace hipify::rules {
namespace {

bool setsScaleType(const Tokens& tokens, Index i) {
  return tokens[i] == "CUBLASLT_MATMUL_DESC_SCALE_TYPE" &&
         tokens[i - 4] == "cublasLtMatmulDescSetAttribute";
}

// The body stays, and is still reached from the labels above it.
bool isLabelOfStatus(const Tokens& tokens, Index i) {
  const bool isStatus = contains(tokens[i], "Error") || contains(tokens[i], "ERROR") ||
                        contains(tokens[i], "STATUS") || tokens[i].starts_with("CUFFT_");
  return isStatus && tokens[i - 1] == "case" && tokens.is(i + 1, tok::colon);
}

std::string chosenRocm(const Options& options) {
  return "ROCm " + releaseName(options.rocmVersion.value_or(kUsualRocm));
}

// `lack` says what the chosen release lacks. Another release may have it.
Hazard lacking(const File& file, Range where, const Mapping& mapping, std::string lack) {
  const Advice advice = mapping.advice ? *mapping.advice : Advice{"translate without -roc"};
  Hazard hazard{where, std::move(lack), advice.text, advice.effort,
                advice.replacement ? advice.replacement : ""};
  if (const Target* other = targetInOtherRelease(mapping, file.options)) {
    const RocmVersion since = other->releases.since();
    const std::string release = releaseName(since == 0 ? kUsualRocm : since);
    hazard.message += concat(", but ", release, " has ", quote(other->name));
    hazard.help = concat("for ROCm ", release, ", translate with --rocm-version ", release,
                         "; otherwise ", hazard.help);
  }
  return hazard;
}

void warnIfUnsettled(const File& file, Range where, const Mapping& mapping, Findings& found) {
  if (!file.isCuda() || !isUnsettled(mapping, file.options)) return;
  const Target& target = targetOf(mapping, file.options);
  const std::string change =
      target.releases.changeNear(file.options.rocmVersion.value_or(kUsualRocm));
  const bool isDropped = !file.options.rocmVersion && target.releases.droppedIn() != 0;
  found.warn(
      {where,
       concat(quote(target.name), " may be missing from ",
              isDropped ? "your ROCm" : chosenRocm(file.options), ": ", change),
       isDropped ? "name your release with --rocm-version" : "check that your ROCm declares it",
       Effort::minutes});
}

void checkHeaders(const File& file, Findings& found) {
  for (const Include& include : file.source.includes()) {
    const Mapping* row = cudaHeader(file, include);
    // The rule nvml-calls sees to such a file.
    const bool isSupplied = include.path == "nvml.h" && (file.source.mentions("nvmlInit") ||
                                                         file.source.mentions("nvmlInit_v2"));
    if (!row || isSupplied) continue;
    const Range path = Range::of(include.pathToken());
    if (!targetOf(*row, file.options).name) {
      const bool isInOther = targetInOtherRelease(*row, file.options) != nullptr;
      found.reject(lacking(file, path, *row,
                           concat(isInOther ? chosenRocm(file.options) : "ROCm",
                                  " has no counterpart of ", quote(include.path))),
                   {.references = {{row->cuda, "", "include", row->library, 1}}});
      continue;
    }
    warnIfUnsettled(file, path, *row, found);
    if (include.path == "cuda_fp6.h" &&
        std::ranges::count(file.source.includes(), "cuda_fp4.h", &Include::path) != 0) {
      found.reject({path, "ROCm 7.2's headers for fp4 and fp6 cannot be included together",
                    "use the two in different source files", Effort::hours});
    }
    if (include.path != "cufftw.h" || !file.isCuda()) continue;
    // cuFFTW's header brings these with it.
    const std::string lines = withLineEnding("#include <hipfft/hipfft.h>\n#include <stdio.h>\n",
                                             lineEnding(file.source.text()));
    found.edit({{file.before(include.directive.begin, lines)}});
  }
}

void checkFftwName(const File& file, Index i, Findings& found) {
  const Question usesCufftw{"includes cufftw.h", [](const Source& source) {
                              return std::ranges::any_of(
                                  source.includes(), [](const Include& include) {
                                    return isOneOf(include.path, {"cufftw.h", "hipfft/hipfftw.h"});
                                  });
                            }};
  if (!targetOf(*findHeader("cufftw.h"), file.options).name || !file.unit.any(usesCufftw)) return;
  if (file.tokens[i] == "FFTW_INVERSE" && file.isCuda())
    return found.edit({{file.replacing(Range::of(i), "FFTW_BACKWARD")}});
  found.reject(
      {Range::of(i), concat("hipFFTW has no ", quote(file.tokens[i])),
       "plan with hipfftMakePlanMany, or with hipFFTW's basic plans; drop the wisdom calls",
       Effort::hours, "hipFFT"});
}

void checkTile(const File& file, Index i, Findings& found) {
  if (file.options.rocmVersion.value_or(kUsualRocm) >= 600 || !file.tokens.is(i + 1, tok::less) ||
      !mentions(file.tokens, statementAround(file.tokens, i), {"auto"}))
    return;
  found.warn({Range::of(i), "in ROCm 5.7, this tile's thread_rank() and size() do not compile",
              "declare it as thread_block_tile<N>, with no parent type, in place of auto"});
}

// Under --experimental, the name that another release has, or else a guess at one.
std::string guessFor(const File& file, const Mapping& mapping) {
  if (!file.options.experimental || !file.isCuda() || mapping.library == Library::user) return {};
  const Target* other = targetInOtherRelease(mapping, file.options);
  return other ? other->name : withHipPrefix(mapping.cuda);
}

void checkName(const File& file, Index i, const Mapping& mapping, Findings& found) {
  const Tokens& tokens = file.tokens;
  const Range name = Range::of(i);
  const bool isIntrinsic = std::string_view(mapping.kind) == "device_function";
  // A newer ROCm may have an intrinsic that HIP code uses.
  if (tokens.is(i - 1, tok::period, tok::arrow) || file.isUsersName(i) ||
      (isIntrinsic && (!tokens.is(i + 1, tok::l_paren) || file.dialect.evidence.isNativeHip())) ||
      (mapping.library != Library::user && file.unit.declares(tokens[i])))
    return;
  const char* const hip = targetOf(mapping, file.options).name;
  if (hip && hip == tokens[i]) return;
  const bool isRuntimes = mapping.library == Library::runtime || mapping.library == Library::driver;
  found.edit({.references = {{mapping.cuda, "", mapping.kind, mapping.library, 1}},
              .usesRuntimeAt = isRuntimes && !tokens.inDirective(i) ? i : kNoToken});
  if (hip) {
    return found.reject({name, concat(quote(tokens[i]), " is left in HIP code; it is ", quote(hip)),
                         "rename it, or translate the CUDA original again", Effort::minutes});
  }
  if (file.options.roc && mapping.hip.name && !targetInOtherRelease(mapping, file.options)) {
    return found.reject({name, concat(quote(tokens[i]), " has no counterpart in the roc libraries"),
                         "translate without -roc", Effort::minutes});
  }
  Hazard hazard =
      lacking(file, name, mapping,
              concat(quote(tokens[i]), " is not supported by ", chosenRocm(file.options)));
  if (const std::string guess = guessFor(file, mapping); !guess.empty()) {
    found.warn({name, concat(hazard.message, "; guessed ", quote(guess)),
                "check that your ROCm declares it", Effort::minutes},
               {{file.replacing(name, guess)}});
  } else if (setsScaleType(tokens, i)) {
    found.warn(
        {name, "hipBLASLt cannot change the type of alpha and beta, so this accepts only float",
         "give the type to hipblasLtMatmulDescCreate", Effort::minutes},
        {.supplied = {"hipify_scale_type"}});
  } else if (isLabelOfStatus(tokens, i) && mapping.library != Library::user) {
    found.repair(std::move(hazard),
                 {{file.replacing({i - 1, i + 2}, concat("/* case ", tokens[i], ": */"))}},
                 "ROCm never returns it, so the label is removed");
  } else {
    found.reject(std::move(hazard));
  }
}

Findings check(const File& file, Sites sites) {
  Findings found;
  checkHeaders(file, found);
  for (const Index i : sites) {
    const std::string_view name = file.tokens[i];
    const Mapping* mapping = findMapping(name);
    if (name == "tiled_partition") {
      checkTile(file, i, found);
    } else if (!mapping) {
      if (name == "FFTW_INVERSE" ||
          isListed(name, " " HIPIFY_FFTW_GAPS("fftw") HIPIFY_FFTW_GAPS("fftwf")))
        checkFftwName(file, i, found);
    } else if (!targetOf(*mapping, file.options).name || (!file.isCuda() && !mapping->hip.name)) {
      checkName(file, i, *mapping, found);
    } else if (isCudasName(file, i, *mapping)) {
      warnIfUnsettled(file, Range::of(i), *mapping, found);
    }
  }
  return found;
}

}  // namespace

extern const Rule kUnsupportedApi{
    "unsupported-api",
    "a CUDA name that ROCm lacks",
    HIPIFY_FFTW_GAPS("fftw")
        HIPIFY_FFTW_GAPS("fftwf") "FFTW_INVERSE tiled_partition <lacking> <unsettled> <file>",
    check,
    {},
    true};

}  // namespace hipify::rules
