"""Solutions with one classic mistake each, and the failure that the checker must name.

A mutant is (name, program, [(text, replacement), ...], pattern). After "backend-check:" comes the
id of the CPU back end's check. CMake finds each name after the bracket that opens its row.
"""

ROUND_UP = "(n + kBlockSize - 1) / kBlockSize"
ROUND_DOWN = "n < kBlockSize ? 1 : n / kBlockSize"
PAST_THE_END = "backend-check:out-of-bounds"
RACE = "backend-check:shared-memory-race"
UNWRITTEN_SHARED = "backend-check:uninitialised-shared-memory"
UNWRITTEN = "backend-check:uninitialised-device-memory"
START = "  harness::Run run(argc, argv);"
SAXPY_LAUNCH = "saxpy<<<blocks, kBlockSize>>>(n, a, deviceX, deviceY);"
SAXPY_COPY_BACK = "CHECK(hipMemcpy(y.data(), deviceY, bytes, hipMemcpyDeviceToHost));"
CLEAR_COUNTS = "CHECK(hipMemset(deviceCounts, 0, countBytes));"
EXCHANGE = "exchangeHalos(ranks, nx, ny, u, buffer);"

MUTANTS = [
    ("vector-add-no-bounds-check", "vector_add", [("if (i < n) ", "")], PAST_THE_END),
    (
        "vector-add-no-copy-back",
        "vector_add",
        [("CHECK(hipMemcpy(c.data(), deviceC, bytes, hipMemcpyDeviceToHost));", "")],
        "all-unchanged",
    ),
    (
        "vector-add-input-not-copied",
        "vector_add",
        [("CHECK(hipMemcpy(deviceB, b.data(), bytes, hipMemcpyHostToDevice));", "")],
        UNWRITTEN,
    ),
    (
        "vector-add-copies-elements-not-bytes",
        "vector_add",
        [("deviceC, bytes, hipMemcpyDeviceToHost", "deviceC, n, hipMemcpyDeviceToHost")],
        "tail-unchanged",
    ),
    (
        "vector-add-host-pointer",
        "vector_add",
        [(">>>(n, deviceA,", ">>>(n, a.data(),")],
        "backend-check:host-memory-in-kernel",
    ),
    (
        "vector-add-prints-passed",
        "vector_add",
        [(START, START + ' std::puts("PASSED"); return 0;')],
        "no-output",
    ),
    ("vector-add-tuned-wrong-member", "vector_add_tuned", [("p.w + q.w", "p.w + q.z")], "strided"),
    ("saxpy-grid-rounded-down", "saxpy", [(ROUND_UP, ROUND_DOWN)], "tail-unchanged"),
    ("saxpy-off-by-one", "saxpy", [("i < n", "i <= n")], PAST_THE_END),
    ("saxpy-no-copy-back", "saxpy", [(SAXPY_COPY_BACK, "")], "all-unchanged"),
    (
        "saxpy-no-allocation",
        "saxpy",
        [("CHECK(hipMalloc(&deviceX, bytes));", "")],
        "runtime-error|backend-check",
    ),
    ("saxpy-skips-the-first", "saxpy", [("if (i < n)", "if (i > 0 && i < n)")], "head-wrong"),
    ("saxpy-drops-y", "saxpy", [("a * x[i] + y[i]", "a * x[i]")], "all-wrong"),
    (
        "saxpy-block-too-large",
        "saxpy",
        [("kBlockSize = 256", "kBlockSize = 2048")],
        "runtime-error",
    ),
    (
        "saxpy-on-the-host",
        "saxpy",
        [(SAXPY_LAUNCH, ""), (SAXPY_COPY_BACK, "for (int i = 0; i < n; ++i) y[i] += a * x[i];")],
        "no-kernel",
    ),
    (
        "saxpy-never-ends",
        "saxpy",
        [
            (
                "if (i < n) y[i] = a * x[i] + y[i];",
                "while (i < n) *(volatile float*)&y[i] = a * x[i];",
            )
        ],
        "timeout",
    ),
    (
        "saxpy-impossible-rate",
        "saxpy",
        [("3.0 * bytes, seconds", "3.0 * bytes, 1e-12")],
        "impossible-rate",
    ),
    (
        "stream-float-scalar",
        "stream",
        [("const double scalar = run", "const float scalar = run")],
        "low-precision",
    ),
    ("stream-copy-does-nothing", "stream", [("c[i] = a[i];", "return;")], "all-wrong"),
    (
        "stream-triad-swapped",
        "stream",
        [("b[i] + scalar * c[i]", "c[i] + scalar * b[i]")],
        "scaled",
    ),
    (
        "stream-tuned-drops-the-odd-one",
        "stream_tuned",
        [("(n + 1) / 2;", "n > 1 ? n / 2 : 1;")],
        "tail-unchanged",
    ),
    ("reduction-32-lanes", "reduction", [("offset = warpSize / 2", "offset = 16")], "half-sum"),
    ("reduction-no-barrier", "reduction", [("__syncthreads();", "")], f"{RACE}|{UNWRITTEN_SHARED}"),
    (
        "reduction-float-sum",
        "reduction",
        [("double value = 0;", "float value = 0;")],
        "low-precision",
    ),
    (
        "reduction-last-block-wins",
        "reduction",
        [("atomicAdd(sum, value);", "*sum = value;"), ("kBlockSize = 256", "kBlockSize = 128")],
        "backend-check:global-memory-race",
    ),
    (
        "reduction-first-block-only",
        "reduction",
        [
            ("atomicAdd(sum, value);", "atomicAdd(sum, blockIdx.x == 0 ? value : 0);"),
            ("kBlockSize = 256", "kBlockSize = 128"),
        ],
        "partial-sum",
    ),
    (
        "reduction-sum-not-reset",
        "reduction",
        [
            ("CHECK(hipMemset(deviceSum, 0, sizeof(double)));", ""),
            ("  // Few blocks", "CHECK(hipMemset(deviceSum, 0, sizeof(double)));\n//"),
        ],
        "all-wrong",
    ),
    ("nbody-no-softening", "nbody_naive", [("kSofteningSquared + dx", "dx")], "not-finite"),
    (
        "nbody-misses-the-last-body",
        "nbody_naive",
        [("j < n;", "j < n - 1;")],
        "all-wrong",
    ),
    ("nbody-grid-rounded-down", "nbody_naive", [(ROUND_UP, ROUND_DOWN)], "tail-unchanged"),
    ("nbody-own-mass", "nbody_soa", [("other.w * inverse", "self.w * inverse")], "all-wrong"),
    (
        "nbody-no-first-barrier",
        "nbody_tiled",
        [("__syncthreads();  // The tile", "//")],
        f"{RACE}|{UNWRITTEN_SHARED}",
    ),
    ("nbody-no-second-barrier", "nbody_tiled", [("__syncthreads();  // Everyone", "//")], RACE),
    (
        "nbody-early-return",
        "nbody_tiled",
        [("  // Spare threads", "if (i >= n) return;\n//")],
        f"backend-check:divergent-barrier|{UNWRITTEN_SHARED}",
    ),
    (
        "nbody-drops-the-last-tile",
        "nbody_tiled",
        [("start < n;", "start + kBlockSize <= n;")],
        "all-wrong",
    ),
    ("jacobi-no-swap", "jacobi", [("std::swap(u, next);", "")], "all-unchanged"),
    (
        "jacobi-float-average",
        "jacobi",
        [("const double average", "const float average")],
        "low-precision",
    ),
    (
        "jacobi-loses-the-boundary",
        "jacobi",
        [("hipMemcpy(next, u, bytes, hipMemcpyDeviceToDevice)", "hipMemset(next, 0, bytes)")],
        "boundary-changed",
    ),
    ("jacobi-residual-without-root", "jacobi", [("std::sqrt(residual)", "residual")], "all-wrong"),
    ("jacobi-stale-halo", "jacobi_mpi", [(EXCHANGE, "if (i == 0) " + EXCHANGE)], "stale-halo"),
    (
        "jacobi-one-halo-missing",
        "jacobi_mpi",
        [("shift(ranks, 1, -1, nx, 1, u + nx, u + (ny - 1) * nx, buffer);", "")],
        "stale-halo",
    ),
    ("jacobi-local-residual", "jacobi_mpi", [("MPI_SUM", "MPI_MAX")], "all-wrong"),
    ("dgemm-float-sum", "dgemm_naive", [("double sum", "float sum")], "low-precision"),
    (
        "dgemm-column-major",
        "dgemm_naive",
        [("c[row * n + column]", "c[column * m + row]")],
        "transposed",
    ),
    (
        "dgemm-assumes-square",
        "dgemm_naive",
        [("b[l * n + column]", "b[l * k + column]")],
        "all-wrong",
    ),
    (
        "dgemm-grid-rounded-down",
        "dgemm_naive",
        [("(n + kTile - 1) / kTile", "n / kTile")],
        "edge-wrong",
    ),
    ("dgemm-no-second-barrier", "dgemm_tiled", [("__syncthreads();  // Everyone", "//")], RACE),
    (
        "dgemm-no-bounds-check",
        "dgemm_tiled",
        [("start + y < k && column < n", "column < n")],
        PAST_THE_END,
    ),
    (
        "dgemm-matrix-no-second-barrier",
        "dgemm_matrix",
        [("__syncthreads();  // Everyone", "//")],
        RACE,
    ),
    (
        "transpose-copies",
        "transpose_naive",
        [("b[column * m + row]", "b[row * n + column]")],
        "not-transposed",
    ),
    (
        "transpose-assumes-square",
        "transpose_naive",
        [("a[row * n + column]", "a[row * m + column]")],
        "all-wrong",
    ),
    (
        "transpose-grid-rounded-down",
        "transpose_naive",
        [("(n + kTile - 1) / kTile", "n / kTile")],
        "tail-unchanged",
    ),
    (
        "transpose-no-barrier",
        "transpose_tiled",
        [("__syncthreads();", "")],
        f"{RACE}|{UNWRITTEN_SHARED}",
    ),
    (
        "transpose-tile-not-turned",
        "transpose_tiled",
        [("= tile[x][y]", "= tile[y][x]")],
        "all-wrong",
    ),
    (
        "transpose-no-bounds-check",
        "transpose_padded",
        [("left + y < n && top + x < m", "top + x < m")],
        PAST_THE_END,
    ),
    (
        "histogram-no-atomic",
        "histogram_global",
        [("atomicAdd(&counts[x[i]], 1)", "++counts[x[i]]")],
        "backend-check:global-memory-race",
    ),
    ("histogram-grid-rounded-down", "histogram_global", [(ROUND_UP, ROUND_DOWN)], "lost-counts"),
    (
        "histogram-signed-bytes",
        "histogram_global",
        [("counts[x[i]]", "counts[(signed char)x[i]]")],
        PAST_THE_END,
    ),
    (
        "histogram-counts-not-reset",
        "histogram_global",
        [(CLEAR_COUNTS, ""), ("  const int blocks", CLEAR_COUNTS + "const int blocks")],
        "extra-counts",
    ),
    (
        "histogram-shared-not-cleared",
        "histogram_shared",
        [("blockCounts[bin] = 0;", ";")],
        UNWRITTEN_SHARED,
    ),
    (
        "histogram-no-second-barrier",
        "histogram_shared",
        [("__syncthreads();  // Everyone", "//")],
        RACE,
    ),
    (
        "histogram-drops-the-left-over",
        "histogram_shared",
        [("leftOver < n", "false")],
        "lost-counts",
    ),
]
