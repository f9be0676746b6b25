# Needs only Python 3.11 or later, git and make. Everything else goes into .venv. `lint` and `bench` need npm too.

PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
UV := $(BIN)/uv

# Without bytecode, each of the tests' many processes would compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup demo test quick rules lint bench soak fuzz mutate

# The editable install is a tree of links in build/, and uv doesn't notice when that has been cleaned away.
setup: $(UV)
	@$(UV) sync --quiet --inexact --python $(BIN)/python \
		$(if $(wildcard build/__editable__*),,--reinstall-package tactics)

$(UV):
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

demo: export TACTICS_HOME := build/demo
demo: setup
	$(BIN)/tactics replay logs
	$(BIN)/tactics simulate sigil --out build/demo/match.jsonl
	$(BIN)/tactics show build/demo/match.jsonl --last 8
	$(BIN)/tactics replay build/demo/match.jsonl

# Without npm, the tests that need axe-core are skipped.
test: setup $(if $(shell command -v npm),web/node_modules)
	$(BIN)/pytest -n auto --dist worksteal --rule-book=check

quick: setup
	$(BIN)/pytest -n auto --dist worksteal -q -m "not browser and not postgres and not slow"

rules: setup
	$(BIN)/pytest -n auto -q -m rule --rule-book=write

lint: setup web/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd web && npx --no -- tsc --project .
	cd web && npx --no -- biome ci --error-on-warnings

# The page's checkers, and the peers. The page itself has no build step.
%/node_modules: %/package.json
	@command -v npm >/dev/null || { \
		echo "That needs Node.js 18 or later, with npm. On Debian or Ubuntu: apt-get install npm" >&2; exit 1; }
	cd $* && npm install --loglevel=error
	@touch $@

# `make bench ONLY="replay server"` runs a part.
bench: setup benchmarks/peers/node_modules
	$(UV) pip install --quiet --python $(BIN)/python --reinstall --target build/plugins \
		--editable examples/grid --editable examples/liars-dice
	$(UV) pip install --quiet --python $(BIN)/python --target build/open-spiel open_spiel
	PYTHONPATH=build/plugins:examples/grid:examples/liars-dice:build/open-spiel $(BIN)/python -m benchmarks $(ONLY)

# Takes over 20 minutes. For less: make soak SOAK="--minutes 2 --game climb"
soak: setup
	$(BIN)/python -m tests.soak matches $(SOAK)
	$(BIN)/python -m tests.soak memory
	$(BIN)/python -m tests.soak crashes

# On Linux or macOS. MUTANTS is the size of each part's sample.
mutate: setup
	$(UV) pip install --quiet --python $(BIN)/python cosmic-ray
	$(BIN)/python -m tests.mutation checker $(or $(MUTANTS),50)
	$(BIN)/python -m tests.mutation fog $(or $(MUTANTS),50)
	$(BIN)/python -m tests.mutation damage $(or $(MUTANTS),80)

# Takes 15 minutes, on Linux or macOS. For less: make fuzz FUZZ="60 save data"
fuzz: setup
	$(UV) pip install --quiet --python $(BIN)/python atheris
	$(BIN)/python -m tests.fuzz $(or $(FUZZ),900)
