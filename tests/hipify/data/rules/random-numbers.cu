__device__ void seed(curandState* state) { curand_init(7, 0, 0, state); }  // expect: random-numbers
void make(curandGenerator_t* generator) {
  curandCreateGenerator(generator, CURAND_RNG_PSEUDO_DEFAULT);  // expect: random-numbers
  curandCreateGenerator(generator, CURAND_RNG_QUASI_SOBOL32);
}
