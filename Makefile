# `make help` lists the targets. CC, CFLAGS, CPPFLAGS, LDFLAGS, PREFIX and DESTDIR are yours to set.

BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wwrite-strings -Wformat=2 -Wvla -Wundef
FORTIFY ?= -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
LIBRARIES := libevent_core libcjson sqlite3 libsodium ncursesw
flags_of = $(shell pkg-config $(1) $(2) 2>/dev/null)
ALL_CPPFLAGS = -I. -D_GNU_SOURCE $(FORTIFY) $(CPPFLAGS) \
	$(filter -I%,$(call flags_of,--cflags,$(LIBRARIES)))
ALL_CFLAGS = -std=c11 -pthread -fPIE -fstack-protector-strong $(WARNINGS) $(CFLAGS)
LINK = $(CC) $(ALL_CFLAGS) -pie -Wl,-z,relro,-z,now,--as-needed $(LDFLAGS) -o $@ $^

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))
COMMON := $(call objects,common/*.c)
LOBBY := $(call objects,server/lobby/*.c)
NET := $(call objects,server/net/*.c)
STORE := $(call objects,server/store/*.c)
COMPUTER := $(call objects,server/computer/*.c)
PROGRAMS := $(BUILD)/inarow-server $(BUILD)/inarow $(BUILD)/pbrain-inarow

.PHONY: all run play clean help packages check-packages
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAMS) ## build the programs

$(BUILD)/inarow-server: $(call objects,server/*.c) $(LOBBY) $(NET) $(STORE) $(COMPUTER) $(COMMON)
	$(LINK) $(call flags_of,--libs,libevent_core libcjson sqlite3 libsodium) -lm

$(BUILD)/inarow: $(call objects,client/*.c client/screen/*.c) $(COMMON)
	$(LINK) $(call flags_of,--libs,libcjson ncursesw)

$(BUILD)/pbrain-inarow: $(call objects,server/computer/gomocup/*.c) $(COMPUTER) $(COMMON)
	$(LINK) $(call flags_of,--libs,libcjson) -lm

$(BUILD)/obj/%.o: %.c | check-packages
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

check-packages:
	@sh common/packages.sh check build

packages:
	@sh common/packages.sh install build

# A second make, because the first has already looked for libraries that may not have been there.
BUILD_QUIETLY = $(MAKE) -s --no-print-directory -j"$$(nproc)"

run: packages ## install what is missing, build, and start the server (flags: ARGS='...')
	@$(BUILD_QUIETLY) all
	@exec $(BUILD)/inarow-server $(ARGS)

play: packages ## the same, but open the client
	@$(BUILD_QUIETLY) all
	@exec $(BUILD)/inarow $(ARGS)

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## this list
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 16

include tests/tests.mk tests/bench/bench.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
