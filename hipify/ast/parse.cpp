#include "hipify/ast/parse.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/Stack.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "hipify/ast/ast.h"

namespace hipify {
namespace {

constexpr const char* kDeclarations = "/hipify-cpp/declarations.h";
constexpr const char* kIncludeFolder = "/hipify-cpp/a/b/c/d/include";
// Macros can make a small file expand without end.
constexpr std::size_t kMaxExpandedTokens = 5'000'000;

// Notes which of the file's tokens the parse reads.
class Progress {
 public:
  explicit Progress(const Tokens& tokens) : active(tokens.size()), tokens_(tokens) {}

  void see(const clang::SourceManager& sources, const clang::Token& token) {
    // Ends the parse from inside Clang, as a crash would.
    if (++steps_ > kMaxExpandedTokens) llvm::CrashRecoveryContext::GetCurrent()->HandleExit(1);
    if (token.getLocation().isInvalid()) return;
    const auto [spelledIn, offset] = sources.getDecomposedSpellingLoc(token.getLocation());
    if (spelledIn != sources.getMainFileID()) return;
    if (const Index i = tokens_.tokenAt(offset); i != kNoToken) active[i] = true;
  }

  std::vector<bool> active;

 private:
  const Tokens& tokens_;
  std::size_t steps_ = 0;
};

class Preprocessing : public clang::PPCallbacks {
 public:
  Preprocessing(const clang::SourceManager& sources, Progress& progress)
      : sources_(sources), progress_(progress) {}

  bool FileNotFound(llvm::StringRef /*name*/) override { return true; }
  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*macro*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    progress_.see(sources_, name);
  }

 private:
  const clang::SourceManager& sources_;
  Progress& progress_;
};

class Action : public clang::ASTFrontendAction {
 public:
  Action(const File& file, llvm::function_ref<void(const Ast&)> use)
      : file_(file), use_(use), progress_(file.tokens) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*path*/) override {
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    const clang::SourceManager& sources = compiler.getSourceManager();
    preprocessor.addPPCallbacks(std::make_unique<Preprocessing>(sources, progress_));
    preprocessor.setTokenWatcher(
        [this, &sources](const clang::Token& token) { progress_.see(sources, token); });
    return std::make_unique<clang::ASTConsumer>();
  }

  void EndSourceFileAction() override {
    if (getCompilerInstance().hasASTContext())
      use_(Ast(file_, getCompilerInstance().getASTContext(), std::move(progress_.active)));
  }

 private:
  const File& file_;
  llvm::function_ref<void(const Ast&)> use_;
  Progress progress_;
};

std::string mainPathOf(const File& file) {
  llvm::SmallString<256> path;
  return llvm::sys::fs::real_path(file.source.path(), path) ? "/hipify-cpp/input"
                                                            : path.str().str();
}

// Each header is also in one include folder, under the path by which it is included.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> filesOf(const File& file, const std::string& path,
                                                        const std::string& text,
                                                        const std::string& declarations) {
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto add = [&](const std::string& name, const std::string& content) {
    files->addFile(name, 0, llvm::MemoryBuffer::getMemBuffer(content, name));
  };
  add(kDeclarations, declarations);
  add(path, text);
  for (const Source* source : file.unit.sources()) {
    for (const Include& include : source->includes()) {
      const Source* header = file.unit.headers().find(source->path(), include.path, include.quoted);
      if (!header || header->path() == path || include.path.starts_with("cub/")) continue;
      add(header->path(), header->text());
      llvm::SmallString<256> link(concat(kIncludeFolder, "/", include.path));
      llvm::sys::path::remove_dots(link, true);
      if (!files->exists(link)) files->addHardLink(link, header->path());
    }
  }
  return files;
}

}  // namespace

bool parse(const File& file, const std::string& text, const std::string& declarations,
           llvm::function_ref<void(const Ast&)> use) {
  const std::string path = mainPathOf(file);
  std::vector<std::string> command{"clang",
                                   "-cc1",
                                   "-fsyntax-only",
                                   "-triple",
                                   "x86_64-linux-gnu",
                                   "-x",
                                   "cuda",
                                   "-std=c++17",
                                   "-fcxx-exceptions",
                                   "-fexceptions",
                                   "-fgnuc-version=4.2.1",
                                   "-nostdsysteminc",
                                   "-nobuiltininc",
                                   "-nostdinc++",
                                   "-fno-builtin",
                                   "-fno-spell-checking",
                                   "-fno-caret-diagnostics",
                                   "-Wno-everything",
                                   "-w",
                                   "-ftemplate-depth=128",
                                   "-I",
                                   kIncludeFolder,
                                   "-include",
                                   kDeclarations};
  llvm::append_range(command, file.options.environment.flags);
  command.push_back(path);

  static const bool recovers = (llvm::CrashRecoveryContext::Enable(), true);
  bool isUsed = false;
  const auto useOnce = [&](const Ast& ast) {
    use(ast);
    isUsed = true;
  };
  // A thread of its own has a stack of known size, whatever the caller's is.
  constexpr unsigned kStackBytes = 256 << 20;
  return recovers &&
         llvm::CrashRecoveryContext().RunSafelyOnThread(
             [&] {
               const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(
                   clang::FileSystemOptions(), filesOf(file, path, text, declarations));
               clang::tooling::ToolInvocation invocation(
                   command, std::make_unique<Action>(file, useOnce), files.get());
               clang::IgnoringDiagConsumer silence;
               invocation.setDiagnosticConsumer(&silence);
               invocation.run();
             },
             kStackBytes) &&
         isUsed;
}

}  // namespace hipify
