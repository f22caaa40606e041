# Needs Go and Node. docs/contributing.md describes each target.

PREFIX ?= /usr/local
# For bench: a Python that has TensorFlow, and a folder for 1.4 GB of generated files.
ORACLE_PYTHON ?= python3
BENCH_DATA ?= .tools/bench
RELEASE = tensorloupe-$(shell go env GOOS)-$(shell go env GOARCH)

# Builds, tests and linters share their compiled packages only if they agree on this flag.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

GOLANGCI_VERSION := v2.15.0
GOLANGCI ?= .tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
NODE_MODULES := web/node_modules/.package-lock.json
NODE_BIN := web/node_modules/.bin
ON_DEMAND = $(dir $(wildcard ./internal/pylib/*/sources_ondemand.go))

# Python under testdata/, and that of the cases and fragments, is input data, and much of it is broken on purpose.
PYTHON_FILES = $(shell git ls-files --cached --others --exclude-standard '*.py' | grep -Ev '(^|/)(testdata|acceptance/(cases|data|fragments))/')

.PHONY: build site run dist edge edge-dev install test test-go test-wasm test-browser test-install beam test-beam lint-beam bench api lint lint-go lint-js lint-python screenshot clean

build: site
	go build -o bin/tensorloupe ./cmd/tensorloupe

site: $(NODE_MODULES)
	GOOS= GOARCH= go run ./web/sitegen $(SITE_FLAGS)

run: build
	bin/tensorloupe serve $(ARGS)

# One binary that embeds the site. GOOS and GOARCH choose the system it is for.
dist: site
	rm -rf dist/$(RELEASE)
	go build -ldflags='-s -w' -o dist/$(RELEASE)/ ./cmd/tensorloupe
	cp -R LICENSE README.md CHANGELOG.md docs dist/$(RELEASE)/
	tar -C dist -czf dist/$(RELEASE).tar.gz $(RELEASE)
	rm -rf dist/$(RELEASE)

# The worker answers files.json itself, and a static asset of that name would hide it.
edge: site
	rm -rf dist/edge
	go tool workers-assets-gen -mode=go -o dist/edge/worker
	GOOS=js GOARCH=wasm go build -ldflags='-s -w' -o dist/edge/worker/app.wasm ./wasm/edge
	cp -R dist/site dist/edge/site
	rm dist/edge/site/files.json

edge-dev: edge
	node web/tools/edge.js $(BUCKET)

install: build
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install bin/tensorloupe '$(DESTDIR)$(PREFIX)/bin/tensorloupe'

# test-wasm has one thread and no time limits of its own, so it takes the time that the browser's tests leave.
test: test-go edge
	nice $(MAKE) test-wasm & wasm=$$!; $(MAKE) -o build -o edge test-browser; browser=$$?; wait $$wasm && exit $$browser

# After the build, which rewrites files that the Go packages embed. Vet is part of lint.
test-go: build
	go test -vet=off ./...

# The recordings of TensorFlow again, on the engine as the browser runs it. It has one thread,
# so the many scripts that test libraries, explanations and repairs are left to test-go.
test-wasm:
	GOOS=js GOARCH=wasm go test -exec "$$(go env GOROOT)/lib/wasm/go_js_wasm_exec" -timeout 30m -run 'TestCases|TestDifferential|TestLessonsAgree' ./acceptance

test-browser: build edge
	node web/tools/chromium.js
	node --test --test-concurrency=1 --test-reporter=spec web/test/*.test.js

test-install: dist
	node web/tools/chromium.js
	node --test --test-reporter=spec web/test/slow/install.test.js

# beam/ is a module of its own. Its SDK takes minutes to compile.
beam:
	go -C beam build -o ../bin/tensorloupe-beam .

test-beam: beam
	go build -o bin/tensorloupe ./cmd/tensorloupe
	TENSORLOUPE_BIN='$(abspath bin)' go -C beam test -vet=off -count=1 ./...

lint-beam: $(GOLANGCI)
	cd beam && $(abspath $(GOLANGCI)) run ./...

lint: lint-go lint-js lint-python

lint-go: $(GOLANGCI)
	$(GOLANGCI) run ./...
	GOOS=js GOARCH=wasm $(GOLANGCI) run --build-tags ondemand ./app/... ./wasm/... $(ON_DEMAND)

lint-js: $(NODE_MODULES)
	cd web && node_modules/.bin/eslint --max-warnings 0 . && node_modules/.bin/tsc -p .

# Pyright gets no interpreter: the sources import our own numpy, not one that happens to be installed.
lint-python: $(NODE_MODULES)
	$(if $(PYTHON_FILES),node web/tools/ruff.js $(PYTHON_FILES))
	$(if $(PYTHON_FILES),$(NODE_BIN)/pyright --pythonpath /dev/null --project web/tools/pyrightconfig.json $(PYTHON_FILES))

bench: build
	node web/tools/chromium.js
	$(ORACLE_PYTHON) bench/against_tensorflow.py $(BENCH_DATA) bin/tensorloupe
	$(ORACLE_PYTHON) bench/scaling.py $(BENCH_DATA) bin/tensorloupe
	node web/bench/page.js $(BENCH_DATA)

api:
	go test ./internal/pylib -run TestAPIPage -update
	go test ./internal/base/rule -update

screenshot: build
	node web/tools/chromium.js
	node web/tools/screenshot.js docs/images

clean:
	rm -rf bin dist internal/door/server/embedded/site

$(NODE_MODULES): web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund
	touch $@

.tools/golangci-lint-%/golangci-lint:
	GOBIN='$(abspath $(@D))' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*
