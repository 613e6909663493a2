# Each target sets up what it needs in .venv. Flags go in ARGS: make serve ARGS="--port 2400"
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check install --constraint constraints.txt

.PHONY: serve party test lint bench soak

serve: .venv/serve
	@exec $(BIN)/paravia serve $(ARGS)

party: .venv/serve
	@exec $(BIN)/paravia serve --party $(ARGS)

test: lint
	$(BIN)/pytest --numprocesses 2 $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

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
