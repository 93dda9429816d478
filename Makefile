# A thin front for CMake. `make help` lists the targets.

JOBS ?= $(shell nproc)
WERROR ?= OFF
comma := ,
JUDGE := build/bin/judge
NEEDS := judge/packaging/install-missing.sh
# Where nothing is optimised, Clang takes little more than half of GCC's time.
CLANG := -DCMAKE_CXX_COMPILER=clang++

# $(call configure,FOLDER,OPTIONS) and $(call compile,FOLDER,TARGETS,OPTIONS)
configure = cmake -S . -B $1 -G Ninja --log-level=WARNING -DRUBBLE_WERROR=$(WERROR) $2 >/dev/null
compile = $(call configure,$1,$3) && cmake --build $1 -j $(JOBS) --target $2

.PHONY: all build test sanitize check-distro lint format bench bench-compare bench-judge replay install deb clean help
.NOTPARALLEL:

all: build ## Build, generate the cases and judge every solution
	$(JUDGE) test

build: ## Build build/bin/judge and no more
	@$(NEEDS) build
	@$(call compile,build,judge)

# $(call run_tests,FOLDER,OPTIONS). Many tests mostly wait, so one more runs than there are cores.
run_tests = $(call compile,$1,tests,-DRUBBLE_TESTS=ON $2) && \
	ctest --test-dir $1 -j $$(($(JOBS) + 1)) --output-on-failure --no-tests=error

test: ## Run every test once
	@$(NEEDS) build test
	@$(call run_tests,build,-DRUBBLE_SANITIZE=)

sanitize: ## Run the tests under ASan and UBSan, and the threaded ones under TSan
	@$(NEEDS) build test sanitize
	@$(call run_tests,build/asan,$(CLANG) -DRUBBLE_SANITIZE=address$(comma)undefined)
	@$(call run_tests,build/threaded,-DRUBBLE_SANITIZE=thread)

SUITE ?= trixie

check-distro: ## Run make, make test and the .deb on a bare Debian: SUITE=trixie or bookworm
	@$(NEEDS) distro
	@judge/packaging/check-distro.sh '$(SUITE)'

SOURCES = $(shell find solutions cases judge bench -name '*.cpp' -o -name '*.hpp')
PYTHON = $(wildcard judge/languages/python/*.py)

lint: ## Check all code with clang-format and clang-tidy, and the Python with flake8 and mypy
	@$(NEEDS) build test bench lint
	@echo clang-format; clang-format --dry-run --Werror $(SOURCES)
	@echo flake8 and mypy; flake8 --max-line-length=100 $(PYTHON) && \
		mypy --strict --no-error-summary --cache-dir=build/mypy $(PYTHON)
	@echo each file alone; $(call compile,build/alone,each_file_alone,$(CLANG) -DCMAKE_CXX_FLAGS=-w -DRUBBLE_TESTS=ON)
	@$(call configure,build,-DRUBBLE_TESTS=ON -DRUBBLE_BENCH=ON)
	@echo clang-tidy; sed -n 's/^ *"file": "\(.*\)",\{0,1\}$$/\1/p' build/compile_commands.json | \
		grep -Ev '/embedded_|/judge/CMakeFiles/judge_' | sort -u | \
		xargs -d '\n' -n 1 -P $(JOBS) clang-tidy -p build --quiet \
		--config-file=.clang-tidy --extra-arg=-fno-caret-diagnostics

format: ## Lay all code out as lint wants it
	@$(NEEDS) lint
	@clang-format -i $(SOURCES)

FILTER ?= .
BENCH := build/bench

bench: ## Time the solvers beside their baselines; FILTER=REGEX picks some
	@$(NEEDS) build bench
	@$(call compile,build,solvers summarise,-DRUBBLE_BENCH=ON)
	$(BENCH)/solvers --benchmark_filter='$(FILTER)' --benchmark_min_time=0.05 \
		--benchmark_repetitions=5 --benchmark_enable_random_interleaving=true \
		--benchmark_display_aggregates_only=true --benchmark_out=$(BENCH)/solvers.json | grep -E '_median|ERROR'
	$(BENCH)/summarise $(BENCH)/solvers.json $(BENCH)/speedups.svg

bench-compare: ## Time the solvers against those of the git revision BASE=REV
	@test -n '$(BASE)' || { echo 'usage: make bench-compare BASE=REV' >&2; exit 2; }
	@$(NEEDS) build bench
	@mkdir -p build/base/solutions
	@for file in solutions/rigidrubble.cpp solutions/matrixgame.cpp; do \
		git show '$(BASE)':./$$file > build/base/$$file || exit 2; done
	@$(call compile,build,solvers base_solvers compare_revisions,-DRUBBLE_BENCH=ON -DRUBBLE_BASE='$(CURDIR)/build/base')
	$(BENCH)/compare_revisions $(BENCH)/base_solvers $(BENCH)/solvers '$(FILTER)'

bench-judge: ## Measure the judge: its speed, its regression detector, its shrinker, its search and its grading
	@$(NEEDS) build bench
	@$(call compile,build,judge_speed detector shrink_sizes worst_inputs grading search,-DRUBBLE_BENCH=ON)
	$(BENCH)/judge_speed
	$(BENCH)/detector
	$(BENCH)/shrink_sizes
	$(BENCH)/worst_inputs
	$(BENCH)/grading

PROBLEM ?= rigidrubble
CASE ?= sample/1
CASE_FILES = '$(CASE)' $(foreach folder,. secret/saved secret/generated,'cases/$(PROBLEM)/data/$(folder)/$(CASE).in')

replay: build/replay/$(PROBLEM) ## Show a case step by step: PROBLEM=NAME, and CASE=NAME or a file
	@find_case() { for file in $(CASE_FILES); do [ -f "$$file" ] && return; done; }; \
		find_case || { $(MAKE) -s build && $(JUDGE) gen '$(PROBLEM)' && find_case; } >&2 || \
		{ echo '$(PROBLEM) has no case $(CASE)' >&2; exit 2; }; \
		sed '1s/^\xEF\xBB\xBF//' "$$file" | $<

build/replay/%: cases/%/attachments/replay.cpp cases/%/submissions/accepted/reference.cpp
	@$(NEEDS) build
	@mkdir -p $(@D) && $(CXX) -std=c++17 -O1 $< -o $@

PREFIX ?= /usr/local

install: build ## Install judge, its completions and its manual below PREFIX=DIR
	cmake --install build --strip --prefix '$(patsubst ~/%,$(HOME)/%,$(PREFIX))'

deb: build ## Make a Debian package in build/
	@$(NEEDS) deb
	cd build && cpack

clean: ## Remove what was built or generated
	rm -rf build cases/*/data/secret/generated

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 16
