#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// Whether `texture<...>` at `i` begins the declaration of a variable, and not a parameter or alias.
bool beginsDeclaration(const File& file, Index i) {
  const Tokens& tokens = file.tokens;
  while (isOneOf(tokens[i - 1], {"static", "extern", "struct"})) --i;
  if (tokens.inDirective(i)) {
    const std::optional<Macro> macro = macroOf(tokens, tokens.directiveAt(i));
    return tokens.is(i - 1, tok::semi) || (macro && macro->body.begin == i);
  }
  return i == 0 || tokens.inDirective(i - 1) ||
         tokens.is(i - 1, tok::semi, tok::l_brace, tok::r_brace, tok::r_paren);
}

bool definesOwnTexture(const Unit& unit) {
  return unit.any({"defines texture", [](const Source& source) {
                     const Tokens& tokens = source.tokens();
                     return std::ranges::any_of(source.placesOf("texture"), [&](Index i) {
                       return isOneOf(tokens[i - 1], {"struct", "class", "using"}) &&
                              !tokens.is(i + 1, tok::less);
                     });
                   }});
}

void checkType(const File& file, Index i, Findings& found) {
  const Tokens& tokens = file.tokens;
  const Index close = tokens.is(i + 1, tok::less) ? tokens.templateClose(i + 1) : kNoToken;
  if (close == kNoToken || isMember(tokens, i) || definesOwnTexture(file.unit)) return;
  const bool isAlias = tokens[i - 1] == "typedef" || tokens[i - 3] == "using";
  if (!isAlias && !tokens.is(close + 1, tok::raw_identifier, tok::amp, tok::star)) return;
  const bool isVariable = tokens.isName(close + 1) && beginsDeclaration(file, i);
  const Index start = tokens[i - 1] == "struct" ? i - 1 : i;
  Fix fix{.edits = {file.replacing({start, i + 1},
                                   isVariable ? "__device__ hipify_texture" : "hipify_texture")},
          .supplied = {"hipify_texture"},
          .usesRuntimeAt = i};
  if (isAlias) {
    found.warn({Range::of(i), "a texture reference of this type must be a __device__ variable",
                "write __device__ before each variable that is declared with this alias"},
               std::move(fix));
  } else if (isVariable && tokens.is(close + 2, tok::l_paren, tok::equal, tok::l_brace)) {
    found.reject({Range::of(i), "a supplied texture reference takes no initialiser",
                  "set normalized, filterMode and addressMode before it is bound"},
                 std::move(fix));
  } else {
    found.repair({Range::of(i), "texture references are deprecated in HIP, and absent on gfx942",
                  "use a texture object, or a plain pointer"},
                 std::move(fix),
                 "tex1Dfetch is a plain load, other fetches use a texture object, and binding "
                 "waits for the device");
  }
}

// CUDA read a reference's settings at each launch, and a texture object has them from its start.
void checkSetting(const File& file, Index member, Findings& found) {
  const Tokens& tokens = file.tokens;
  const Index end = tokens.is(member + 1, tok::l_square) ? tokens.partner(member + 1) : member;
  if (!tokens.is(member - 1, tok::period) || !tokens.is(end + 1, tok::equal)) return;
  const std::optional<Function> function = file.source.functionAt(member);
  if (!function) return;
  Index lastBinding = kNoToken;
  for (const std::string_view binder : {"cudaBindTextureToArray", "cudaBindTexture2D"}) {
    for (const Index i : file.source.placesOf(binder)) {
      if (function->body.contains(i) && tokens.partner(i + 1) != kNoToken &&
          mentions(tokens, {i, tokens.partner(i + 1)}, {tokens[member - 2]}))
        lastBinding = lastBinding == kNoToken ? i : std::max(lastBinding, i);
    }
  }
  if (lastBinding > member) return;
  found.warn({{member - 2, member + 1},
              "this setting has no effect, because the texture reference is already bound",
              "set it before the reference is bound"});
}

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Index i : sites) {
    const std::string_view name = file.tokens[i];
    if (file.isUsersName(i)) continue;
    if (name == "texture") {
      checkType(file, i, found);
    } else if (isOneOf(name, {"normalized", "filterMode", "addressMode"})) {
      checkSetting(file, i, found);
    } else if (!file.unit.declares(name)) {
      found.warn({Range::of(i),
                  concat(quote(name), " does not work with a supplied texture reference"),
                  "bind the reference by its own name, or use a texture object"});
    }
  }
  return found;
}

}  // namespace

extern const Rule kTextureReference{
    "texture-reference", "texture references are deprecated, and need image hardware",
    "texture normalized filterMode addressMode textureReference cudaGetTextureReference "
    "cudaGetTextureAlignmentOffset cudaBindTextureToMipmappedArray cuModuleGetTexRef",
    check};

}  // namespace hipify::rules
