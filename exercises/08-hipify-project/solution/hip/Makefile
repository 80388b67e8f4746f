NVCC ?= hipcc
NVCCFLAGS = -O3 -std=c++17 --offload-arch=gfx90a

saxpy: main.o kernels.o
	$(NVCC) $(NVCCFLAGS) $^ -o $@

%.o: %.cu kernels.cuh
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

.PHONY: clean
clean:
	rm -f saxpy *.o
