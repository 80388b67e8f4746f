HIP_ARCH ?= gfx90a

NVCC ?= hipcc
NVCCFLAGS = -O2 -g -std=c++17 --offload-arch=$(HIP_ARCH)

survey: survey.o levels.o stars.o
	$(NVCC) $(NVCCFLAGS) $^ -o $@

%.o: %.cu survey.cuh
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

.PHONY: clean
clean:
	rm -f survey *.o
