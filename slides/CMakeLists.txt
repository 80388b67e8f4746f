# Builds and installs the decks, the cheat sheet and the handout, where their tools are installed.
option(HIPLAB_SLIDES "Build the slides, if scripts/tools/slides has run and Chromium is there" ON)
find_path(HIPLAB_SLIDE_TOOLS slides/installed.json NO_DEFAULT_PATH
  PATHS ENV HIPLAB_TOOLS "${PROJECT_SOURCE_DIR}/build/tools")
find_program(HIPLAB_NODE node PATHS "${HIPLAB_SLIDE_TOOLS}/node/bin")
if(EXISTS "$ENV{CHROME_PATH}")
  set(HIPLAB_BROWSER "$ENV{CHROME_PATH}" CACHE FILEPATH "The browser that prints the PDFs")
endif()
find_program(HIPLAB_BROWSER NAMES chromium chromium-browser google-chrome)

set(decks "${PROJECT_BINARY_DIR}/decks")
set(remedy "Install Chromium, run scripts/tools/slides build/tools, and configure and build again.")
if(NOT HIPLAB_SLIDES OR NOT HIPLAB_SLIDE_TOOLS OR NOT HIPLAB_NODE OR NOT HIPLAB_BROWSER)
  message(STATUS "The slides and the handout are not built")
  add_custom_target(slides
    COMMAND ${CMAKE_COMMAND} -E echo "The slides need HIPLAB_SLIDES=ON and their tools. ${remedy}"
    COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
else()
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
    *.md *.css *.mjs *.svg *.txt *.h *.hip *.cu *.py *.csv trace.json ../bench/kernels/results/*.json
    ../exercises/README.md ../exercises/exercise.json)
  add_custom_command(OUTPUT "${decks}/handout.pdf"
    COMMAND ${CMAKE_COMMAND} -E env "HIPLAB_TOOLS=${HIPLAB_SLIDE_TOOLS}"
      "CHROME_PATH=${HIPLAB_BROWSER}" "HIPLAB_PROGRAM=$<TARGET_FILE:hiplab>"
      "${HIPLAB_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/build.mjs" "${decks}"
    DEPENDS ${inputs} COMMENT "Building the slides and the handout" VERBATIM)
  add_custom_target(slides ALL DEPENDS "${decks}/handout.pdf")
endif()

if(HIPLAB_SLIDES)
  install(DIRECTORY "${decks}/" DESTINATION ${CMAKE_INSTALL_DOCDIR}/slides OPTIONAL)
  install(CODE "if(NOT EXISTS [[${decks}/handout.pdf]])
    message(WARNING [[The slides and the handout are left out, as they were not built. ${remedy}]])
  endif()")
endif()
