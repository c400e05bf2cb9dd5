# `make help` lists the targets. CC, CFLAGS, CPPFLAGS, LDFLAGS, PREFIX and DESTDIR are yours to set.
# This is for GNU make, 3.81 or later. On FreeBSD that is `gmake`.

BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*INAROW_VERSION "\(.*\)"/\1/p' common/protocol/version.h)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wwrite-strings -Wformat=2 -Wvla -Wundef -Wswitch-enum
FORTIFY ?= -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
LIBRARIES := libevent_core libevent_extra libcjson sqlite3 libsodium libutf8proc libqrencode ncursesw
flags_of = $(shell sh common/packages.sh flags $(1) $(2) 2>/dev/null)
# In strict C11, Linux's C libraries hide POSIX and ncurses hides its wide calls unless asked.
FEATURES := -D_GNU_SOURCE -DNCURSES_WIDECHAR=1
LIBRARY_INCLUDES := $(filter -I%,$(call flags_of,--cflags,$(LIBRARIES)))
ALL_CPPFLAGS = -I. $(FEATURES) $(FORTIFY) $(CPPFLAGS) $(LIBRARY_INCLUDES)
ALL_CFLAGS = -std=c11 -pthread -fPIE -fstack-protector-strong $(WARNINGS) $(CFLAGS)

SYSTEM := $(shell uname -s)
JOBS := $(shell nproc 2>/dev/null || sysctl -n hw.ncpu 2>/dev/null || echo 1)
ifeq ($(SYSTEM),Darwin)
# Here iconv is a library of its own. Elsewhere it is part of the C library.
ICONV := -liconv
SYSTEM_LDFLAGS := -Wl,-dead_strip_dylibs
else
SYSTEM_LDFLAGS := -pie -Wl,-z,relro,-z,now,--as-needed
endif
ifeq ($(SYSTEM),FreeBSD)
# A package may have put GNU's iconv.h on the include path. This makes it name the C library's.
FEATURES += -DLIBICONV_PLUG
endif
ifeq ($(SYSTEM),Linux)
TAR_AS_ROOT := --sort=name --owner=0 --group=0
else
TAR_AS_ROOT := --uid 0 --gid 0
endif
LINK = $(CC) $(ALL_CFLAGS) $(SYSTEM_LDFLAGS) $(LDFLAGS) -o $@ $^ $(ICONV)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))
# Only the programs that draw QR codes link them, and their library.
QR := $(call objects,common/text/qr.c)
COMMON := $(filter-out $(QR),$(call objects,common/*/*.c))
LOBBY := $(call objects,server/lobby/*.c server/lobby/*/*.c server/tournament/*.c)
NET := $(call objects,server/net/*.c)
STORE := $(call objects,server/store/*.c)
COMPUTER := $(call objects,server/computer/*.c)
WEB := $(call objects,server/web/*.c) $(BUILD)/obj/embedded.o
PROGRAMS := $(BUILD)/inarow-server $(BUILD)/inarow $(BUILD)/pbrain-inarow

.PHONY: all run play install uninstall dist clean help packages check-packages
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAMS) ## build the programs

$(BUILD)/inarow-server: $(call objects,server/*.c) $(LOBBY) $(NET) $(WEB) $(STORE) \
		$(COMPUTER) $(COMMON) $(QR)
	$(LINK) $(call flags_of,--libs,libevent_core libevent_extra libcjson sqlite3 libsodium libutf8proc libqrencode) -lm

$(BUILD)/inarow: $(call objects,client/*.c client/screen/*.c) $(COMMON) $(QR)
	$(LINK) $(call flags_of,--libs,libcjson libqrencode ncursesw)

$(BUILD)/pbrain-inarow: $(call objects,server/computer/gomocup/*.c) $(COMPUTER) $(COMMON)
	$(LINK) $(call flags_of,--libs,libcjson) -lm

$(BUILD)/obj/%.o: %.c | check-packages
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

# The page is part of the server. Its folder is named too, so that a removed file is noticed.
PAGE := $(sort $(wildcard $(addprefix client/web/*.,html js css svg webmanifest)))
$(BUILD)/embedded.c: server/web/embed.sh $(PAGE) $(wildcard client/web)
	@mkdir -p $(@D)
	sh $< $(PAGE) >$@

$(BUILD)/obj/embedded.o: $(BUILD)/embedded.c server/web/embedded.h
	@mkdir -p $(@D)
	$(CC) -I. $(ALL_CFLAGS) -c -o $@ $<

check-packages:
	@sh common/packages.sh check build

packages:
	@sh common/packages.sh install build

# A second make, because the first has already looked for libraries that may not have been there.
BUILD_QUIETLY = $(MAKE) -s --no-print-directory -j$(JOBS)

run: packages ## install what is missing, build, and start the server (flags: ARGS='...')
	@$(BUILD_QUIETLY) all
	@exec $(BUILD)/inarow-server $(ARGS)

play: packages ## the same, but open the client
	@$(BUILD_QUIETLY) all
	@exec $(BUILD)/inarow $(ARGS)

MANUALS := client/inarow.6 server/inarow-server.6 server/computer/gomocup/pbrain-inarow.6
ROOT = $(DESTDIR)$(PREFIX)
UNIT = $(ROOT)/lib/systemd/system/inarow.service
# The installed pages lie side by side, so their links change. A link to any other page becomes text.
install_page = sed -E -e 's|]\((\.\./)+|](|g' -e 's|]\((client/)?examples/README|](class|g' \
	-e 's|]\(server/README|](server|g' -e 's|\[([^]]*)]\([a-z/]*[A-Z]+\.md[^)]*\)|\1|g' \
	$(1) >'$(ROOT)/share/doc/inarow/$(2)' && chmod 644 '$(ROOT)/share/doc/inarow/$(2)'

install: all ## install the programs, manual pages, examples and systemd unit under PREFIX
	umask 022 && mkdir -p '$(ROOT)/bin' '$(ROOT)/share/man/man6' '$(ROOT)/share/doc/inarow'
	install -m 755 $(PROGRAMS) '$(ROOT)/bin'
	install -m 644 $(MANUALS) '$(ROOT)/share/man/man6'
	install -m 644 client/examples/client.c client/examples/bot.c '$(ROOT)/share/doc/inarow'
	install -m 755 client/examples/bot.py client/examples/gomocup.py '$(ROOT)/share/doc/inarow'
	$(call install_page,protocol.md,protocol.md)
	$(call install_page,client/examples/README.md,class.md)
	$(call install_page,server/README.md,server.md)
ifeq ($(SYSTEM),Linux)
	umask 022 && mkdir -p '$(ROOT)/lib/systemd/system'
	sed 's|@BINDIR@|$(PREFIX)/bin|' server/inarow.service.in >'$(UNIT)'
	chmod 644 '$(UNIT)'
endif

uninstall: ## remove them; saved games stay
	for file in $(addprefix bin/,$(notdir $(PROGRAMS))) lib/systemd/system/inarow.service \
		$(addprefix share/man/man6/,$(notdir $(MANUALS))); do rm -f '$(ROOT)'/$$file; done
	rm -rf '$(ROOT)/share/doc/inarow'

RELEASE = inarow-$(VERSION)
TARBALL = $(BUILD)/$(RELEASE).tar.gz
dist: ## make a source tarball
	rm -rf $(BUILD)/$(RELEASE)
	mkdir -p $(BUILD)/$(RELEASE)
	cp -R Makefile README.md protocol.md server client common tests docker \
		.ci .clang-format .clang-tidy .ruff.toml .dockerignore $(BUILD)/$(RELEASE)
	tar -czf $(TARBALL) $(TAR_AS_ROOT) --exclude=__pycache__ -C $(BUILD) $(RELEASE)
	rm -rf $(BUILD)/$(RELEASE)

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-16s%s\n", $$1, $$2 }' \
		$(filter-out %.d,$(MAKEFILE_LIST))

include tests/tests.mk tests/cross.mk tests/bench/bench.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
