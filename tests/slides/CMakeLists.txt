hiplab_add_test(slides COMMAND node decks.test.mjs LABELS workshop)
