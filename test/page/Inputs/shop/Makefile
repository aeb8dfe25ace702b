PROGRAMS = price_tests stock_tests repeated_tests smoke_test slow_test

all: $(PROGRAMS)

$(PROGRAMS): %: tests/%.c price.o stock.o
	$(CC) -I. -I"$(FEP_INCLUDE)" -o $@ $^

check: all
	./price_tests
	./stock_tests
	./repeated_tests
	./smoke_test
	./slow_test
