# Prints 128 starts with their true counts. Exactly one of them outgrows 32 bits, and the file
# `secret` gets its index, the last value that fits, and what 32 bits make of the next one.

# Counts the steps with numbers that wrap around at `limit`. It sets `last` if they ever do.
function count(value, limit,    steps) {
  last = 0
  for (steps = 0; value > 1 && steps < 2000; steps++) {
    if (value % 2 && 3 * value + 1 >= limit && !last) last = value
    value = value % 2 ? (3 * value + 1) % limit : value / 2
  }
  return steps
}

function draw() { return 500000 + int(rand() * 1500000) }

BEGIN {
  srand(seed)
  # Neither is that of the starts.txt that is handed out.
  usedPlace = 66
  usedValue = 1672737155
  do place = 8 + int(rand() * 120); while (place == usedPlace)
  for (i = 0; i < 128; i++) {
    do {
      start = draw()
      steps = count(start, 2 ^ 53)
      wrapped = count(start, 2 ^ 32)
      fits = i == place ? last && last != usedValue && wrapped != steps && wrapped < 2000 : !last
    } while (!fits)
    printf "%d %d\n", start, steps
    if (i == place) printf "%d %.0f %.0f\n", i, last, (3 * last + 1) % 2 ^ 32 > secret
  }
}
