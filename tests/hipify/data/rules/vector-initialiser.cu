int x, y;
float4 a = {0.F};  // expect: vector-initialiser
int3 b{x, y};  // expect: vector-initialiser
float2 full = {1, 2}, copy{full};
float4 same{a};
float4 empty = {};
int numbers[4] = {7};
using Point = float3;
Point origin(float value) { return {value}; }  // expect: vector-initialiser
float2 rows[] = {{1, 2}, {3}};  // expect: vector-initialiser
// gives: float4 a = {0.F, 0, 0, 0};
// gives: int3 b{x, y, 0};
// gives: return {value, 0, 0};
// gives: {{1, 2}, {3, 0}};
