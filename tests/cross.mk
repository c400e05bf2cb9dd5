# Compiles the product for other systems with zig, which carries their C headers. Nothing is linked
# or run. Included by the Makefile.

.PHONY: cross cross-objects

ZIG ?= zig
CROSS_TARGETS ?= aarch64-macos x86_64-freebsd x86_64-linux-musl
CROSS := $(BUILD)/cross
# The libraries' headers are this machine's. They are linked into a folder of their own, so that
# this machine's C library cannot stand in for a header that another system lacks.
LIBRARY_HEADERS := event2 cjson sqlite3.h qrencode.h sodium.h sodium utf8proc.h curses.h ncurses.h ncurses_dll.h \
	unctrl.h term.h

cross: check-packages ## compile for macOS, FreeBSD and musl (needs zig on PATH, or ZIG=)
	@command -v '$(ZIG)' >/dev/null || \
		{ echo 'make cross needs zig: put it on PATH, or give ZIG=/path/to/zig' >&2; exit 1; }
	@mkdir -p $(CROSS)/include
	@for folder in $(call flags_of,--variable=includedir,$(LIBRARIES)); do \
		for header in $(LIBRARY_HEADERS); do \
			[ ! -e $$folder/$$header ] || ln -sf $$folder/$$header $(CROSS)/include/; done; done
	@failed=; for target in $(CROSS_TARGETS); do echo "== $$target"; \
		$(BUILD_QUIETLY) -k -o check-packages cross-objects BUILD=$(CROSS)/$$target \
			CC="$(ZIG) cc -target $$target" CPPFLAGS='-isystem $(CROSS)/include' FORTIFY= \
			CFLAGS='-O0 -g0 -fno-sanitize=undefined -Werror' || failed="$$failed $$target"; done; \
	if [ -n "$$failed" ]; then echo "FAILED:$$failed"; exit 1; fi; echo "Every file compiles."

cross-objects: $(call objects,$(shell find common server client -name '*.c'))
