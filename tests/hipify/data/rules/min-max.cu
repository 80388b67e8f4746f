int limit = std::numeric_limits<int>::max();
float larger(float a, float b) { return max(a, b); }  // expect: min-max
float smaller(float a, float b) { return min(a, b); }
// gives: // hipify_min_max:
