# hiplab reads conditionals too, and has no use for the rest of the translator.
hiplab_add_library(hipify_tokens edits.cpp launch.cpp lexer.cpp tokens.cpp
  ../source/evaluate.cpp ../source/outline.cpp ../source/words.cpp)
target_link_libraries(hipify_tokens PUBLIC hiplab_llvm PRIVATE clangLex clangToolingCore)
