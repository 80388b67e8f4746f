foreach(suite checks conformance dialects driver libraries old_compiler real_headers runtime queues tools)
  hiplab_add_test(cpu-backend.${suite} PYTHON test_${suite} LABELS cpu-backend)
endforeach()
