# The tests, the fuzzers and the checks. Included by the Makefile.

SUPPORT = $(call objects,$(addprefix tests/support/,$(addsuffix .c,$(1))))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c tests/sim/test_*.c))
E2E_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/e2e/test_*.c))
TESTS ?= $(UNIT_TESTS) $(E2E_TESTS)
TEST_LIBRARIES = cmocka libcjson
C_FILES = $(shell find common server client tests -name '*.[ch]')

.PHONY: test test-programs run-tests sanitize threads coverage fuzz lint format python-lint python-format
.PHONY: sanitize-programs threads-programs fuzz-programs
.PHONY: poll-test release-check install-test image-test fresh-test

# Each test links only what it names, so the lobby is proven to need neither libevent nor SQLite.
FAKE_LOBBY := $(call SUPPORT,fake_lobby fake_archive fields scratch) $(LOBBY) $(COMPUTER)
$(BUILD)/tests/unit/test_lobby $(BUILD)/tests/sim/test_sim: $(FAKE_LOBBY)
$(BUILD)/tests/sim/test_sim: $(call objects,$(filter-out tests/sim/test_%,$(wildcard tests/sim/*.c)))
$(BUILD)/tests/sim/test_sim $(BUILD)/tests/e2e/test_crash: $(call SUPPORT,ledger)
$(BUILD)/tests/unit/test_ranking: $(call objects,server/tournament/standings.c)
STORE_TESTS := $(filter $(BUILD)/tests/unit/test_store%,$(UNIT_TESTS))
$(STORE_TESTS): $(FAKE_LOBBY) $(STORE) $(call SUPPORT,stored_lobby)
$(STORE_TESTS) $(BUILD)/tests/e2e/test_crash: TEST_LIBRARIES += sqlite3
$(BUILD)/tests/unit/test_lobby_parts: $(LOBBY)
$(BUILD)/tests/unit/test_net: $(call objects,server/net/framer.c server/net/address.c)
$(filter $(BUILD)/tests/unit/test_computer%,$(UNIT_TESTS)): $(COMPUTER) $(call SUPPORT,computer_game)
$(E2E_TESTS): $(call SUPPORT,rig http fields scratch)
$(filter $(BUILD)/tests/e2e/test_example%,$(E2E_TESTS)): $(call SUPPORT,example)

$(UNIT_TESTS) $(E2E_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(COMMON)
	@mkdir -p $(@D)
	$(LINK) $(call flags_of,--libs,$(TEST_LIBRARIES) libsodium libutf8proc) -lm

test: ## install what is missing, build, and run the tests
	@sh common/packages.sh install build test
	@$(BUILD_QUIETLY) run-tests

# A student builds these with a bare `cc`. Here they also get the warnings and the sanitizers.
C_EXAMPLES := $(BUILD)/example-bot $(BUILD)/example-client
$(C_EXAMPLES): $(BUILD)/example-%: $(BUILD)/obj/client/examples/%.o
	$(LINK) $(call flags_of,--libs,libcjson)

# The tests start Python very often, and a wrapper such as pyenv's takes longer than Python does.
$(BUILD)/python3:
	@mkdir -p $(@D)
	ln -sf "$$(python3 -c 'import sys; print(sys.executable)')" $@

test-programs: $(PROGRAMS) $(BUILD)/python3 $(C_EXAMPLES) $(TESTS)

# Most of the programs mainly wait, so more of them run at once than there are cores. Those that
# take longest start first, so that none of them is left running alone at the end.
TEST_JOBS ?= $(shell echo $$((2 * $(JOBS) + 2)))
LONGEST = $(filter $(addprefix $(BUILD)/tests/,e2e/test_lan e2e/test_screen% sim/% \
	e2e/test_bridge unit/test_computer unit/test_store_power),$(TESTS))
run-tests: test-programs
	@TEST_PROGRAMS=$(abspath $(BUILD)) sh tests/run.sh $(TEST_JOBS) \
		$(LONGEST) $(filter-out $(LONGEST),$(TESTS))

UNDER_ASAN = BUILD=$(BUILD)/asan FORTIFY= \
	CFLAGS='$(CFLAGS) -O1 -fsanitize=address,undefined -fno-sanitize-recover=all'
sanitize: ## run the tests under ASan and UBSan
	@$(BUILD_QUIETLY) run-tests $(UNDER_ASAN)

sanitize-programs:
	@$(MAKE) --no-print-directory test-programs $(UNDER_ASAN)

# Only the server uses libevent, so these are the tests of its sockets, its limits and its timers.
POLL_TESTS = $(filter $(addprefix $(BUILD)/tests/e2e/test_,server web% limits stalls portable), \
	$(E2E_TESTS))
poll-test: ## run the server's end-to-end tests on libevent's poll back end, which every system has
	@EVENT_NOEPOLL=1 EVENT_NOKQUEUE=1 $(BUILD_QUIETLY) run-tests TESTS='$(POLL_TESTS)'

# ThreadSanitizer cannot start under the widest address randomisation of Linux.
FIXED_ADDRESSES := $(if $(filter Linux,$(SYSTEM)),setarch -R)
THREADED = unit/test_computer_pool e2e/test_stalls e2e/test_thinking e2e/test_gomocup
UNDER_TSAN = BUILD=$(BUILD)/tsan FORTIFY= CFLAGS='$(CFLAGS) -fsanitize=thread' \
	TESTS='$(addprefix $(BUILD)/tsan/tests/,$(THREADED))'
threads: ## run the tests that use threads under ThreadSanitizer
	@$(FIXED_ADDRESSES) $(BUILD_QUIETLY) run-tests $(UNDER_TSAN)

threads-programs:
	@$(MAKE) --no-print-directory test-programs $(UNDER_TSAN)

coverage: ## line coverage of the tests (needs gcovr)
	@find $(BUILD)/coverage -name '*.gcda' -delete 2>/dev/null || true
	@$(BUILD_QUIETLY) run-tests BUILD=$(BUILD)/coverage FORTIFY= CFLAGS='-O1 -g --coverage'
	gcovr --root . --exclude tests/ --gcov-ignore-parse-errors $(BUILD)/coverage

FUZZ_SECONDS ?= 600
FUZZERS := $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))
FUZZED := $(filter-out %/qr.c,$(wildcard common/*/*.c)) server/net/framer.c
FUZZ_CC = clang -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
$(BUILD)/obj/fuzz/%.o: %.c | check-packages
	@mkdir -p $(@D)
	$(FUZZ_CC) -std=c11 $(ALL_CPPFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/fuzz/%: $(BUILD)/obj/fuzz/tests/fuzz/%.o $(FUZZED:%.c=$(BUILD)/obj/fuzz/%.o)
	@mkdir -p $@.corpus
	$(FUZZ_CC) -o $@ $^ $(ICONV) $(call flags_of,--libs,libcjson)

fuzz-programs: $(addprefix $(BUILD)/fuzz/,$(FUZZERS))
fuzz: $(addprefix fuzz-,$(FUZZERS)) ## run each fuzzer for FUZZ_SECONDS (needs clang)
fuzz-%: $(BUILD)/fuzz/%
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=9000 -dict=tests/fuzz/words.dict -verbosity=0 \
		-print_final_stats=1 -artifact_prefix=$<. $<.corpus tests/fixtures

# `cross` is first, because it needs zig, which is the one thing that cannot be installed from here.
# `install-test` is about which files are packed and installed, so it need not wait for the optimiser.
release-check: ## the slow checks that CI leaves out (needs zig on PATH, or ZIG=)
	@sh common/packages.sh install build test release
	@$(BUILD_QUIETLY) cross
	@$(BUILD_QUIETLY) all test-programs bench-programs CC=clang BUILD=$(BUILD)/clang CFLAGS='-O2 -Werror'
	@$(BUILD_QUIETLY) install-test CFLAGS='-O0 -Werror' FORTIFY=
	@TEST_NO_SKIP=1 $(BUILD_QUIETLY) poll-test POLL_TESTS='$(E2E_TESTS)'
	@echo 'Every check for a release passed.'

install-test: dist ## install from the tarball and from a clone, and play
	sh tests/e2e/install.sh $(TARBALL)

image-test: ## build the container image and play in it (needs root, buildah, debootstrap)
	bash docker/image-test.sh

fresh-test: ## follow the README on a minimal Debian (needs the same)
	bash docker/fresh-test.sh

lint: ## check the format, and run clang-tidy
	clang-format --dry-run --Werror $(C_FILES)
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $(JOBS) -I{} \
		clang-tidy --quiet {} -- -std=c11 $(ALL_CPPFLAGS) $(WARNINGS)

format: ## format every C file
	clang-format -i $(C_FILES)

RUFF ?= ruff
MYPY ?= mypy
PYTHON_FILES = $(shell find client tests -name '*.py')
python-lint: ## check the Python with ruff, and the examples' types with mypy (needs both)
	$(RUFF) format --no-cache --diff $(PYTHON_FILES)
	$(RUFF) check --no-cache $(PYTHON_FILES)
	$(MYPY) --strict --python-version 3.8 --cache-dir $(BUILD)/mypy $(wildcard client/examples/*.py)

python-format: ## format the Python
	$(RUFF) format --no-cache $(PYTHON_FILES)

include tests/browser/browser.mk
