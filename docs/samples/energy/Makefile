NVCC = nvcc
NVCCFLAGS = -O2 -std=c++17 -arch=sm_80

energy: main.cu energy.cu energy.h
	$(NVCC) $(NVCCFLAGS) main.cu energy.cu -o $@
