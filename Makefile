# Each target sets up what it needs in .venv or node_modules.
# Flags go in ARGS: make serve ARGS="--port 2400"
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check install --constraint constraints.txt

.PHONY: serve party test lint lint-page bench soak

serve: .venv/serve
	@exec $(BIN)/paravia serve $(ARGS)

party: .venv/serve
	@exec $(BIN)/paravia serve --party $(ARGS)

test: lint
	$(BIN)/pytest --numprocesses 2 $(ARGS)

lint: .venv/dev lint-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

ifneq ($(shell command -v node >/dev/null && command -v npm),)
lint-page: node_modules/.installed
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
else
lint-page:
	@echo "The page's script is not checked: that needs Node 18 or later, and npm."
	@test -z "$(CI)"
endif

bench: .venv/dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

soak: .venv/dev
	$(BIN)/python -m benchmarks.speed soak $(ARGS)

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Paravia needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/serve: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing Paravia into .venv ..."
	@$(PIP) --editable .
	@touch $@

.venv/dev: .venv/serve
	@echo "Installing the checks into .venv ..."
	@$(PIP) --editable '.[dev]'
	@touch $@

node_modules/.installed: package.json
	@echo "Installing the page's checks into node_modules ..."
	@npm install --loglevel error --include dev --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@
