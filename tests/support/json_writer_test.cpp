#include "support/json_writer.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <limits>

namespace hiplab::json {
namespace {

TEST(JsonWriter, NestsObjectsAndArrays) {
  Array array;
  array.add(1);
  array.add(Array());
  const Object object{{"a", array}, {"b", true}, {"c", Value()}, {"d", Object{}}};
  EXPECT_EQ(object.text(), R"({"a": [1, []], "b": true, "c": null, "d": {}})");
}

TEST(JsonWriter, KeepsIntegersExactAndWritesNullForWhatIsNotFinite) {
  EXPECT_EQ(Value(UINT64_MAX).text(), "18446744073709551615");
  EXPECT_EQ(Value(0.125).text(), "0.125");
  EXPECT_EQ(Value(std::numeric_limits<double>::infinity()).text(), "null");
  EXPECT_EQ(Value(std::numeric_limits<double>::quiet_NaN()).text(), "null");
}

TEST(JsonWriter, EscapesStrings) {
  EXPECT_EQ(quote("\"\\\n\t\x1b é€😀"), R"("\"\\\n\t\u001b é€😀")");
}

TEST(JsonWriter, TakesInvalidUtf8AsLatin1) {
  EXPECT_EQ(quote("Andr\xe9"), R"("Andr\u00e9")");
  EXPECT_EQ(quote("\xe0\x80\x80"), R"("\u00e0\u0080\u0080")");            // Overlong.
  EXPECT_EQ(quote("\xed\xa0\x80"), R"("\u00ed\u00a0\u0080")");            // A surrogate.
  EXPECT_EQ(quote("\xf4\x90\x80\x80"), R"("\u00f4\u0090\u0080\u0080")");  // Beyond Unicode.
}

}  // namespace
}  // namespace hiplab::json
