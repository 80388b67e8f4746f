hiplab_add_test(docs.porting-guide PYTHON test_porting_guide LABELS docs)
hiplab_add_test(docs.pages PYTHON test_pages LABELS docs)
