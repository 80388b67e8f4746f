# Stops in the thread whose count is wrong.
# TODO: this stops in the first thread, whatever its count.
break countSteps
run
