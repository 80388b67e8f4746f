# Stops in the thread whose count is wrong.
break hailstones.hip:37 if steps != cases[i].published
run
