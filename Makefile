# A thin front for CMake. `make help` lists the targets.

JOBS ?= $(shell nproc)
JUDGE := build/bin/judge
NEEDS := judge/packaging/install-missing.sh

# $(call compile,FOLDER,TARGETS,OPTIONS)
compile = cmake -S . -B $1 -G Ninja --log-level=WARNING $3 >/dev/null && \
	cmake --build $1 -j $(JOBS) --target $2

.PHONY: all build test lint format clean help
.NOTPARALLEL:

all: build ## Build, generate the cases and judge every solution
	$(JUDGE) test

build: ## Build build/bin/judge and no more
	@$(NEEDS) build
	@$(call compile,build,judge)

test: ## Run every test, then again under ASan and UBSan
	@$(NEEDS) build test
	@$(call compile,build,tests,-DRUBBLE_TESTS=ON)
	ctest --test-dir build -j $(JOBS) --output-on-failure --no-tests=error
	@$(call compile,build/sanitized,tests,-DRUBBLE_TESTS=ON -DRUBBLE_SANITIZE=ON)
	ctest --test-dir build/sanitized -j $(JOBS) --output-on-failure --no-tests=error

SOURCES = $(shell find solutions cases judge bench -name '*.cpp' -o -name '*.hpp')

lint: ## Check all code with clang-format and clang-tidy
	@$(NEEDS) build test bench lint
	@echo clang-format; clang-format --dry-run --Werror $(SOURCES)
	@cmake -S . -B build -G Ninja -DRUBBLE_TESTS=ON -DRUBBLE_BENCH=ON >/dev/null
	@echo clang-tidy; sed -n 's/^ *"file": "\(.*\)",\{0,1\}$$/\1/p' build/compile_commands.json | \
		grep -v /embedded_ | xargs -d '\n' -n 1 -P $(JOBS) clang-tidy -p build --quiet \
		--config-file=.clang-tidy --extra-arg=-fno-caret-diagnostics

format: ## Lay all code out as lint wants it
	@$(NEEDS) lint
	@clang-format -i $(SOURCES)

clean: ## Remove what was built or generated
	rm -rf build cases/*/data/secret/generated

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 16
