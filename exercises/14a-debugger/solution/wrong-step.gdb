# Stops at the step at which that thread's sequence goes wrong.
break hailstones.hip:20 if value > 0xffffffff / 3
run
