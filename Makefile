# Each target sets up what it needs in .venv. Pass flags as in `make play ARGS="--players 2"`.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PAGES := src/archie/web/static

.PHONY: run play test lint lint-pages format bench clean

run: $(VENV)/installed-play
	@$(BIN)/archie serve $(ARGS)

play: $(VENV)/installed-play
	@$(BIN)/archie play $(ARGS)

test: $(VENV)/installed-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(VENV)/installed-lint lint-pages
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# These two need Node.js.
lint-pages: $(VENV)/installed-lint node_modules
	npx prettier --check $(PAGES)
	@mkdir -p build
	$(BIN)/python tools/message_schema.py > build/server.json
	npx json2ts --additionalProperties=false --unknownAny=false build/server.json build/server.d.ts
	npx tsc

format: $(VENV)/installed-lint node_modules
	$(BIN)/ruff format
	npx prettier --write --log-level warn $(PAGES)

bench: $(VENV)/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf $(VENV) node_modules

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Archie needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV). This happens once."
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
		--editable '.$(if $(filter play,$*),,[$*])'
	@touch $@

node_modules: package.json
	npm install --no-audit --no-fund --no-package-lock
	@touch $@
