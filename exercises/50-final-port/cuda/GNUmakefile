NVCC ?= nvcc
NVCCFLAGS = -O2 -g -std=c++17 -arch=sm_80

survey: survey.o levels.o stars.o
	$(NVCC) $(NVCCFLAGS) $^ -o $@

%.o: %.cu survey.cuh
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

.PHONY: clean
clean:
	rm -f survey *.o
