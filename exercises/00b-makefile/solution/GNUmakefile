HIPCC = hipcc
ARCH = gfx90a
HIPFLAGS = -O2 --offload-arch=$(ARCH)

digits: main.o digit_sums.o
	$(HIPCC) $(HIPFLAGS) $^ -o $@

main.o: main.cpp digit_sums.h
	$(HIPCC) $(HIPFLAGS) -c $< -o $@

digit_sums.o: digit_sums.hip digit_sums.h check.h
	$(HIPCC) $(HIPFLAGS) -c $< -o $@

.PHONY: clean
clean:
	rm -f digits main.o digit_sums.o
