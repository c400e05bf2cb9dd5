# The checks of the page. Only these targets need Node. Included by tests/tests.mk.

NODE_HOME = $(BUILD)/node
NODE_BIN = $(NODE_HOME)/node_modules/.bin
NODE_READY = $(NODE_HOME)/installed
BIOME = $(NODE_BIN)/biome check --config-path=tests/browser/biome-options.json \
	--error-on-warnings

.PHONY: node-packages web-lint web-format browser-test

node-packages:
	@sh common/packages.sh install node

# The modules go under the build folder, so that no tarball, image or commit takes them along.
$(NODE_READY): tests/browser/package.json tests/browser/package-lock.json | node-packages
	@mkdir -p $(@D)
	cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier
	@touch $@

web-lint: $(NODE_READY) ## check the page's format and types, and that old browsers can run it
	$(BIOME) client/web tests/browser
	$(NODE_BIN)/tsc --allowJs --checkJs --noEmit --strict --target es2022 --module es2022 \
		--moduleResolution bundler --lib es2022,dom,dom.iterable client/web/*.js
	NODE_PATH=$(abspath $(NODE_HOME))/node_modules node tests/browser/oldest-browsers.js client/web/*

web-format: $(NODE_READY) ## format the page and its tests
	$(BIOME) --write client/web tests/browser

BROWSER_TESTS ?= $(wildcard tests/browser/*.test.js)
# One file more than there are cores keeps them busy while a test waits.
BROWSER_JOBS ?= $(shell echo $$(($(JOBS) + 1)))
browser-test: $(NODE_READY) ## install what is missing, and play in Chromium (Linux only)
	@sh common/packages.sh install build test browser $(if $(CHROMIUM),,chromium)
	@command -v '$(or $(CHROMIUM),chromium-headless-shell)' >/dev/null || \
		{ echo 'make browser-test needs Chromium: give CHROMIUM=/path/to/chromium' >&2; exit 1; }
	@$(BUILD_QUIETLY) all
	@NODE_PATH=$(abspath $(NODE_HOME))/node_modules TEST_PROGRAMS=$(abspath $(BUILD)) \
		sh tests/browser/run.sh node --test --test-reporter=spec --test-concurrency=$(BROWSER_JOBS) \
		$(ARGS) $(BROWSER_TESTS)
