foreach(suite checks conformance driver old_compiler runtime tools)
  hiplab_add_test(cpu-backend.${suite} PYTHON test_${suite} LABELS cpu-backend)
endforeach()
