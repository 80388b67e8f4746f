__global__ void votes(int* out) {
  unsigned kept = __ballot_sync(0xffffffff, out[0]);  // expect: ballot-width
  out[1] = __activemask() == kept;  // expect: ballot-width
}
// gives: unsigned kept = hipify_ballot(0xffffffff, out[0]);
// gives: hipify_activemask() == kept;
