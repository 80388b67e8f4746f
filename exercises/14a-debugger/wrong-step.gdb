# Stops at the step at which that thread's sequence goes wrong.
# TODO: this stops at the first step of the first thread.
break successor
run
