# Needs only Python 3.11 or later. Each target builds .venv from the lock files when it must.

HOST = 127.0.0.1
PORT = 8000
BIN = .venv/bin
CATALOGUES = $(wildcard burstein_site/locale/*/LC_MESSAGES/django.po)
UV_VERSION = 0.13.15

PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
make_venv = $(or $(PYTHON),$(error Python 3.11 or later is needed; name it with PYTHON=/path/to/python)) -m venv
# Most modules are never loaded, so each is compiled at its first use.
INSTALL = -m pip install --quiet --disable-pip-version-check --no-compile
unexport PYTHONDONTWRITEBYTECODE
WORKERS = auto
PYTEST = -m pytest --numprocesses $(WORKERS) --maxprocesses 4
# A path in ARGS is run whole, quick or slow.
QUICK = $(if $(wildcard $(subst ::, ,$(ARGS))),,-m 'not slow')

.PHONY: help run test test-slow test-marked-slow test-postgres lint format messages pictures keep lock wheel-check bench bench-site bench-federation bench-scale load soak fuzz

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-17s %s\n", $$1, $$2 }' Makefile

run: .venv/run.stamp ## Serve the site; takes HOST= and PORT=
	@$(BIN)/burstein serve --host $(HOST) --port $(PORT)

test: .venv/dev.stamp ## Run the quick tests, as before a commit; ARGS= goes to pytest
	$(BIN)/python $(PYTEST) $(QUICK) $(ARGS)

test-slow: test-marked-slow test-postgres wheel-check ## Run all that `make test` leaves out

# More workers than two cores would get, since these tests often wait for a server or a browser.
test-marked-slow: WORKERS = 4
test-marked-slow: .venv/dev.stamp
	$(BIN)/python $(PYTEST) -m slow $(ARGS)

test-postgres: WORKERS = 3
test-postgres: .venv/dev.stamp ## Run the tests that use the database on a temporary PostgreSQL server
	$(BIN)/python -m tests.services.on_postgres $(PYTEST) -m database $(ARGS)

bench: .venv/dev.stamp ## Time the engine beside Gacrux and py4swiss; ARGS=--help lists the options
	$(BIN)/python -m benchmarks.engine $(ARGS)

bench-site: .venv/dev.stamp ## Time the desk, the public pages, the file readers and many events at once
	$(BIN)/python -m benchmarks.desk
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.files
	$(BIN)/python -m benchmarks.many_events

bench-federation: .venv/dev.stamp ## Time rating lists, list pages and backups at a federation's size, on both databases
	$(BIN)/python -m benchmarks.rating_lists
	$(BIN)/python -m benchmarks.federation
	$(BIN)/python -m benchmarks.backups

bench-scale: .venv/dev.stamp ## Take events of 200 and 2,000 players from import to report, and compare their costs
	$(BIN)/python -m benchmarks.scale $(ARGS)

load: .venv/dev.stamp ## Put a full hall and a Saturday of 60 events on servers of its own, on loopback; ARGS=--help lists the options
	$(BIN)/python -m benchmarks.load $(ARGS)

soak: .venv/dev.stamp ## Compare the engine with its judges on random events; ARGS="--minutes 60"
	$(BIN)/python -m benchmarks.soak $(ARGS)

fuzz: .venv/fuzz.stamp ## Fuzz the file readers, ten minutes each; ARGS="trf --seconds 60"
	$(BIN)/python -m tests.fuzz $(ARGS)

lint: .venv/dev.stamp ## Check style, types, the direction of imports and the migrations
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

format: .venv/dev.stamp ## Format the code
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

messages: .venv/dev.stamp ## Put new texts into the translation catalogues, and compile them
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m tests.languages.catalogues

pictures: .venv/dev.stamp ## Take the manual's screenshots again, in every language; ARGS=en takes one language's
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m tests.manual.pictures $(ARGS)

keep: .venv/dev.stamp ## At a release: keep this version's database, backup and saves for the tests
	$(BIN)/python -m tests.kept

wheel-check: .venv/dev.stamp ## Install the wheel elsewhere and run a tournament on it; ARGS=--git uses the git URL
	$(BIN)/python -m tests.site.wheel_check $(ARGS)

lock: ## Write the lock files from pyproject.toml; ARGS=--upgrade moves indirect dependencies too
	test -x build/uv/bin/pip || $(make_venv) build/uv
	build/uv/bin/python $(INSTALL) uv==$(UV_VERSION)
	$(COMPILE) --extra dev --output-file requirements-dev.lock $(ARGS)
	$(COMPILE) --constraints requirements-dev.lock --output-file requirements.lock

COMPILE = build/uv/bin/uv pip compile pyproject.toml --quiet --system-certs --universal \
	--python-version 3.11 --no-header --no-annotate

$(BIN)/pip:
	$(make_venv) .venv

$(BIN)/uv: | $(BIN)/pip
	@$(BIN)/python $(INSTALL) uv==$(UV_VERSION)

# Installing the project compiles the catalogues.
.venv/run.stamp: pyproject.toml requirements.lock $(CATALOGUES) | $(BIN)/pip
	@echo "Installing the site's dependencies into .venv"
	@$(BIN)/python $(INSTALL) --requirement requirements.lock --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml requirements-dev.lock | $(BIN)/pip
	@echo "Installing the development dependencies into .venv"
	@$(BIN)/python $(INSTALL) --requirement requirements-dev.lock --editable '.[dev]'
	@touch $@ .venv/run.stamp

.venv/fuzz.stamp: .venv/dev.stamp
	@echo "Installing the fuzzer into .venv"
	@$(BIN)/python $(INSTALL) --constraint requirements-dev.lock --editable '.[fuzz]'
	@touch $@
