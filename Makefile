PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
RUN := .venv-run/$(BIN)
DEV := .venv/$(BIN)
INSTALL := -m pip install --quiet --disable-pip-version-check --no-compile --constraint constraints.txt --editable

# Tests start hundreds of processes, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-fast bench test-llm lint train sample release constraints

run: .venv-run/installed  ## Scout the made-up sample, offline
	@echo "This run is made up. For real stories (no key needed, about five minutes): $(RUN)/satirescout scout"
	@$(RUN)/satirescout scout --sample

test: lint .venv-scrapyd/ready  ## Everything that CI checks
	$(DEV)/pytest --numprocesses 3 --dist worksteal

test-fast: .venv/installed  ## The tests that start no other process and do not wait, in under two minutes
	$(DEV)/pytest --numprocesses 3 --dist worksteal -m 'not slow'

LLAMA_SERVER ?= .venv-llama/bin/llama-server
LLAMA_GGUF ?= .venv-gguf/smollm2.gguf

test-llm: .venv/installed $(LLAMA_SERVER) $(LLAMA_GGUF)  ## The language-model engine against a real server
	LLAMA_SERVER=$(LLAMA_SERVER) LLAMA_GGUF=$(LLAMA_GGUF) $(DEV)/pytest tests/analysis/llm/real_server.py

.venv-llama/bin/llama-server:
	micromamba create --yes --quiet --prefix ./.venv-llama --channel conda-forge 'llama.cpp=*=cpu*'

.venv-gguf/smollm2.gguf: tests/analysis/llm/make_gguf.py
	$(PYTHON) -m venv .venv-gguf
	.venv-gguf/$(BIN)/python -m pip install --quiet --disable-pip-version-check gguf huggingface-hub safetensors
	.venv-gguf/$(BIN)/python $< $@

# Scrapyd needs an old setuptools. The rest is borrowed from .venv, whose editable install a .pth file leaves out.
SITE := -c 'import sysconfig; print(sysconfig.get_path("purelib"))'
.venv-scrapyd/ready: | .venv/installed
	$(DEV)/python -m venv .venv-scrapyd
	$(DEV)/python $(SITE) > "$$(.venv-scrapyd/$(BIN)/python $(SITE))/borrowed.pth"
	.venv-scrapyd/$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt \
	  scrapyd==1.6.0 scrapyd-client==2.0.3 uberegg==0.1.1 setuptools==80.9.0
	@touch $@

bench: .venv/installed .venv-bench/peers  ## Speed and scale beside baselines; BENCH='crawl --runs 5' picks
	$(DEV)/python -m benchmarks $(BENCH)

.venv-bench/peers: benchmarks/peers.txt constraints.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -r $<
	@touch $@

lint: .venv/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy --strict
	$(DEV)/lint-imports

train: .venv-train/installed  ## Refit the bundled models from ../shared/labelled, or from LABELLED=folder
	.venv-train/$(BIN)/python -m training

# Not pinned by constraints.txt: transformers needs an older tokenizers than the tests use.
.venv-train/installed: pyproject.toml
	$(PYTHON) -m venv .venv-train
	.venv-train/$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[train]'
	@touch $@

sample: .venv/installed  ## Record the sample again, at the real pace (some minutes)
	$(DEV)/python -m tools.sample

release: .venv/installed  ## Keep what this version stores and offers, for later versions to be tested on
	$(DEV)/python -m tools.release

constraints: .venv/installed  ## Pin what the test environment holds now
	{ echo "# The versions that the tests pass with. Written by: make constraints"; \
	  $(DEV)/python -m pip freeze --exclude-editable; } > constraints.txt

.venv-run/installed: EXTRAS :=
.venv/installed: EXTRAS := [dev,llm,postgres,cluster]
%/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) and sys.exit() or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	@echo "Setting up $* ..."
	@$(PYTHON) -m venv $*
	@$*/$(BIN)/python $(INSTALL) '.$(EXTRAS)'
	@# On all cores, where pip would use one. Some packages ship files that are not meant to compile.
	@$*/$(BIN)/python -W ignore -m compileall -qq -j0 -x '/tests/' $* satirescout || true
	@touch $@
