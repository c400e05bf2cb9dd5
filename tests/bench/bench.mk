# The benchmarks and the tuner. Included by the Makefile.

.PHONY: bench ladder bench-programs

BENCH := $(BUILD)/tests/bench
BENCH_PROGRAMS := $(addprefix $(BENCH)/,bench floor ladder tune)
$(BENCH)/tune $(BENCH)/ladder: $(call objects,tests/bench/selfplay.c) $(COMPUTER)
$(BENCH)/ladder: $(call objects,tests/bench/ladder_*.c tests/bench/match.c)
$(BENCH)/bench: $(call objects,tests/support/scratch.c $(addprefix tests/bench/, \
	caller.c counts.c crowd.c figure.c footprint.c lasting.c latency.c load.c player.c room.c \
	shares.c speed.c subject.c sync.c tables.c tournament.c web.c))

$(BENCH_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(COMMON)
	@mkdir -p $(@D)
	$(LINK) $(call flags_of,--libs,libcjson cmocka sqlite3) -lm

$(BENCH)/slow_disk.so: tests/bench/slow_disk.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -fPIC -shared -o $@ $<

bench-programs: $(BENCH_PROGRAMS) $(BENCH)/slow_disk.so

bench: ## measure speed and memory (some parts: ARGS='speed idle'; against another build: BASE=folder)
	@sh common/packages.sh install build bench
	@$(BUILD_QUIETLY) all bench-programs
	$(BENCH)/bench $(BUILD) $(if $(BASE),--base '$(BASE)') $(ARGS)

ladder: $(BENCH)/ladder ## measure the computer's play and advice (some parts: ARGS='steps reviews')
	$< $(ARGS)
