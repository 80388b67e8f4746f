# TODO: a variable ARCH, and rules for digits, main.o, digit_sums.o and clean.
