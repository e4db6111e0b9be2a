# littlefs-python has no build for Python 3.15 yet, so 3.14 is taken where there is a choice.
PYTHON ?= $(shell command -v python3.14 || echo python3)
BIN := .venv/bin
LEAFFALL := $(BIN)/leaffall
INSTALL := $(BIN)/uv pip install --quiet --python .venv --constraints constraints.txt --build-constraints constraints.txt
option = $(if $($(1)),--$(2) "$($(1))")
# Only the command line sets this: compiler toolchains export a BUILD of their own.
BUILD :=
WITH_SETTINGS = $(call option,SETTINGS,settings)
WITH_BUILD = $(call option,BUILD,build)
WITH_PORT = $(call option,PORT,port)
BOARD_OPTIONS = $(call option,BOARD,board) $(call option,UF2,uf2) $(WITH_BUILD) $(WITH_SETTINGS)
WOKWI_IMAGE = $(LEAFFALL) uf2 --board pico $(call option,UF2,uf2)
export UF2

.PHONY: help play demo flash selftest backup settings build uf2 site wiring wokwi board case pictures translations test test-fast lint bench upgrade ci dist release

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

play: .venv/installed ## play in the browser, on the real firmware [SETTINGS= UF2= PORT=]
	$(LEAFFALL) play $(WITH_PORT) $(WITH_SETTINGS) $(call option,UF2,uf2)

demo: .venv/installed ## play in the terminal [BUILD= SETTINGS=]
	@$(LEAFFALL) demo $(WITH_BUILD) $(WITH_SETTINGS)

flash: .venv/installed ## put Leaffall on a Pico [BUILD= SETTINGS= PORT= BOARD= UF2=]
	$(LEAFFALL) flash $(WITH_PORT) $(BOARD_OPTIONS)

selftest: .venv/installed ## check a Pico's wiring [PORT=]
	$(LEAFFALL) selftest $(WITH_PORT)

backup: .venv/installed ## save a Pico's files, or write them back [PORT= RESTORE=]
	$(LEAFFALL) backup $(WITH_PORT) $(call option,RESTORE,restore)

settings: .venv/installed ## print a file's settings, or a Pico's [SETTINGS= BUILD= CONNECTED=1 PORT=]
	@$(LEAFFALL) settings $(if $(SETTINGS),"$(SETTINGS)") $(WITH_BUILD) $(if $(CONNECTED),--connected) $(WITH_PORT)

build: .venv/installed ## leave the board's files in build/board/
	$(LEAFFALL) build

uf2: .venv/uf2-installed ## write factory images to build/ [BUILD= SETTINGS= BOARD= UF2=]
	$(LEAFFALL) uf2 $(BOARD_OPTIONS)

site: .venv/installed ## write the page to build/site/ [SETTINGS= UF2=]
	$(LEAFFALL) site $(WITH_SETTINGS) $(call option,UF2,uf2)

wiring: .venv/dev-installed ## draw wiring/ from the pin map
	$(BIN)/python -m tools.wiring wiring

wokwi: .venv/uf2-installed ## write the images that the Wokwi simulator loads [UF2=]
	$(WOKWI_IMAGE) --into build/wokwi/classic
	$(WOKWI_IMAGE) --into build/wokwi/pixels --settings wiring/pixels/wokwi-settings.json
	$(WOKWI_IMAGE) --into build/wokwi/matrix --settings wiring/matrix/settings.json

board: .venv/dev-installed ## export the Gerbers and pictures from the KiCad board
	$(BIN)/python -m tools.kit.board wiring/kit/board

case: .venv/dev-installed ## rebuild the case's files to print, and its pictures
	$(BIN)/python -m tools.kit.case wiring/kit/case

pictures: .venv/dev-installed ## draw the manual's pictures from their scenarios
	$(BIN)/python -m tools.manual docs/pictures

translations: .venv/installed ## update the page's catalogues, and list what to translate [ADD=]
	$(BIN)/python -m tools.translations $(ADD)

test: .venv/dev-installed node_modules ## run every test [UF2=]
	@command -v chromium > /dev/null || $(BIN)/playwright install chromium
	$(BIN)/pytest -n auto --dist worksteal

test-fast: .venv/dev-installed node_modules ## run the tests that need no browser, emulator, KiCad or network
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"

lint: .venv/dev-installed node_modules typings ## ruff, mypy, ESLint and the workflows' schema
	$(BIN)/ruff check && $(BIN)/ruff format --check
	$(BIN)/mypy && $(BIN)/mypy --config-file .mypy-firmware.ini
	npx eslint
	$(BIN)/check-jsonschema --builtin-schema vendor.github-workflows .github/workflows/*.yml

bench: .venv/dev-installed node_modules build/peers ## measure the figures [UF2= ONLY=]
	$(BIN)/python -m benchmarks $(ONLY)

upgrade: .venv/installed ## move every Python and npm package to its latest release
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.14 --all-extras \
		--group build --group dev --group peers --group stubs pyproject.toml \
		--custom-compile-command "make upgrade" --no-annotate --output-file constraints.txt
	npx --yes npm-check-updates --upgrade --reject '@micropython/*' # that one follows the firmware
	npm update

ci: ## install the test tools with apt, then lint and test
	.ci/run

dist: .venv/uf2-installed ## write the wheel and each build's factory images to dist/ [UF2=]
	rm -rf dist && $(BIN)/uv build --quiet --wheel --no-create-gitignore --build-constraints constraints.txt
	for option in "" --build=scroll --build=matrix --build=pixels; do \
		$(LEAFFALL) uf2 --into dist $(call option,UF2,uf2) $$option || exit; \
	done

release: dist ## publish dist/ on GitHub, under a tag that names this version [TAG=]
	test "leaffall $${TAG#v}" = "$$($(LEAFFALL) --version)"
	gh release create "$$TAG" dist/* --verify-tag --generate-notes

.venv/installed: pyproject.toml constraints.txt package-lock.json desktop/hatch_build.py firmware/*.py
	$(PYTHON) -m venv .venv && $(BIN)/pip install --quiet --constraint constraints.txt uv
	$(INSTALL) --editable . && touch $@

.venv/uf2-installed: .venv/installed
	$(INSTALL) --requirements pyproject.toml --extra uf2 && touch $@

.venv/dev-installed: .venv/installed
	$(INSTALL) --group dev && touch $@

node_modules: .venv/installed # which installs only the packages that the page needs
	npm ci && touch $@

typings: .venv/installed
	rm -rf $@ && $(INSTALL) --group stubs --target $@

build/peers: .venv/installed
	rm -rf $@ && $(INSTALL) --group peers --target $@
