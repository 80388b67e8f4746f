texture<float, 2> image;                     // expect: texture-reference
static texture<int4> first, second;          // expect: texture-reference
#define DECLARE(name) texture<float> name    // expect: texture-reference
typedef texture<char> Text;                  // expect: texture-reference
texture<float, 2> smooth(1, cudaFilterModeLinear);  // expect: texture-reference
__device__ int get(int i, texture<int4> from);      // expect: texture-reference
void bind(cudaArray* array) {
  image.normalized = true;
  cudaBindTextureToArray(image, array);
  image.addressMode[0] = cudaAddressModeWrap;  // expect: texture-reference
  other.normalized = true;
  const textureReference* found;  // expect: texture-reference
}
// gives: \n__device__ hipify_texture<float, 2> image;\nstatic __device__ hipify_texture<int4> first, second;
// gives: #define DECLARE(name) __device__ hipify_texture<float> name
// gives: typedef hipify_texture<char> Text;
// gives: get(int i, hipify_texture<int4> from);
