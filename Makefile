# Each target sets up what it needs in .venv or node_modules.
# Flags go in ARGS: make serve ARGS="--port 2400"
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check install --constraint constraints.txt

.PHONY: serve party test test-lowest lint lint-page bench soak

serve: .venv/serve
	@exec $(BIN)/paravia serve $(ARGS)

party: .venv/serve
	@exec $(BIN)/paravia serve --party $(ARGS)

test: lint
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

# These tests use each of the server's libraries. The lowest versions go on the path before those
# of .venv, where platformdirs has a pytest plugin that its floor lacks.
LOWEST_TESTS := alerts_by_mail alerts_by_push all_doors art console dates libraries night_calendar \
	operator results ssh_and_tls telnet
test-lowest: .venv/lowest
	PYTHONPATH="$(CURDIR)/$<" $(BIN)/pytest --numprocesses 2 -p no:platformdirs \
		$(LOWEST_TESTS:%=tests/test_%.py) $(ARGS)

lint: .venv/dev lint-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

ifneq ($(shell command -v node >/dev/null && command -v npm),)
lint-page: node_modules/.installed
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
	node tests/support/check_oldest_browsers.js server/paravia_server/doors/web/static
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

# Each floor in pyproject.toml, and the older pins of an Intel Mac.
.venv/lowest: .venv/dev
	@echo "Installing the lowest versions allowed into $@ ..."
	@rm -rf $@
	@$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' | sed 's/>=/==/' > $@.txt
	@sed -n "s/; sys_platform == 'darwin'.*//p" constraints.txt >> $@.txt
	@$(BIN)/python -m pip --quiet --disable-pip-version-check install --no-warn-conflicts --target $@ --requirement $@.txt

node_modules/.installed: package.json
	@echo "Installing the page's checks into node_modules ..."
	@npm install --loglevel error --include dev --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@
