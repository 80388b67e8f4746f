foreach(suite faults lanes records)
  hiplab_add_test(compare.${suite} PYTHON test_${suite} LABELS workshop compare)
endforeach()
hiplab_add_test(compare.large PYTHON test_large LABELS workshop compare slow)
