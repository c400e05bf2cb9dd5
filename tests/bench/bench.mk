# The benchmarks and the tuner. Included by the Makefile.

.PHONY: bench ladder bench-programs

BENCH := $(BUILD)/tests/bench
SELFPLAY := $(call objects,tests/bench/selfplay.c) $(COMPUTER)
$(BENCH)/tune: $(SELFPLAY)

BENCH_PROGRAMS := $(addprefix $(BENCH)/,tune)
bench-programs: $(BENCH_PROGRAMS)
$(BENCH_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(COMMON)
	@mkdir -p $(@D)
	$(LINK) $(call flags_of,--libs,libcjson) -lm
