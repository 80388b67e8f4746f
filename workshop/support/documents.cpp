#include "workshop/support/documents.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/MD5.h>

#include <array>

#include "support/text.h"

namespace hiplab {
namespace {

void appendWindows1252(std::string& text, unsigned char byte) {
  static constexpr std::u16string_view kFrom0x80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> encoded{};
  char* end = encoded.data();
  llvm::ConvertCodePointToUTF8(byte < 0xa0 ? kFrom0x80[byte - 0x80] : byte, end);
  text.append(encoded.data(), end);
}

std::string repairUtf8(std::string_view bytes) {
  std::string text;
  const auto* next = reinterpret_cast<const llvm::UTF8*>(bytes.data());
  const auto* end = next + bytes.size();
  while (next < end) {
    if (llvm::isLegalUTF8Sequence(next, end)) {
      const unsigned length = llvm::getNumBytesForUTF8(*next);
      text.append(next, next + length);
      next += length;
    } else {
      appendWindows1252(text, *next++);
    }
  }
  return text;
}

}  // namespace

std::string digest(std::string_view bytes) {
  llvm::MD5 hash;
  hash.update(llvm::StringRef(bytes));
  return hash.final().digest().str().str();
}

std::string toUtf8(std::string_view bytes) {
  const llvm::ArrayRef<char> array(bytes.data(), bytes.size());
  std::string text;
  if (llvm::hasUTF16ByteOrderMark(array) && llvm::convertUTF16ToUTF8String(array, text)) {
    return text;
  }
  return repairUtf8(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

std::string toPlainText(std::string_view bytes) {
  return replaceAll(replaceAll(toUtf8(bytes), "\r\n", "\n"), "\r", "\n");
}

}  // namespace hiplab
