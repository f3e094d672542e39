# Shorthands, for where make is installed. Pass flags as in `make play ARGS="--players 2"`.
PYTHON ?= python3
BIN := .venv/bin
PAGES := src/archie/web/static

.PHONY: run play test lint lint-pages format bench clean install-lint

run:
	@$(PYTHON) run.py serve $(ARGS)

play:
	@$(PYTHON) run.py play $(ARGS)

test:
	$(PYTHON) run.py test $(ARGS)

# These three need Node.js.
lint: lint-pages
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lint-pages: install-lint node_modules
	npx prettier --check $(PAGES)
	@mkdir -p build
	$(BIN)/python tools/message_schema.py > build/server.json
	npx json2ts --additionalProperties=false --unknownAny=false build/server.json build/server.d.ts
	npx tsc

format: install-lint node_modules
	$(BIN)/ruff format
	npx prettier --write --log-level warn $(PAGES)

bench:
	@$(PYTHON) run.py install bench
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf .venv node_modules build

install-lint:
	@$(PYTHON) run.py install lint

node_modules: package.json
	npm install --no-audit --no-fund --no-package-lock
	@touch $@
