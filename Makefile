# Shortcuts that install what is missing first. The build itself is CMake's.

TENSORFLOW := tensorflow-cpu==2.22.1
WHEEL := .deps/$(subst ==,-,$(TENSORFLOW)).installed
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
TARGET ?= canonicalize inference parser raise
TIME ?= 60
FLAGS ?=

.PHONY: all fuzz libfuzzer test lint install deb tensorflow packages configure clean

all: configure tensorflow
	cmake --build build

# Findings are the product here, so only a status above 1 is a failure.
fuzz: configure tensorflow
	cmake --build build --target assay
	build/bin/assay fuzz --out campaign --time 1m -j $$(nproc) || [ $$? -eq 1 ]

libfuzzer: configure $(if $(filter tensorflow,$(TARGET)),tensorflow)
	cmake --build build --target $(addprefix assay-fuzz-,$(TARGET))
	for target in $(TARGET); do \
	  ci/run-libfuzzer build campaign-libfuzzer $(TIME) $$target $(FLAGS) || exit; \
	done

test: all
	ctest --test-dir build --output-on-failure -j $$(nproc)

lint: all
	ci/lint build .deps/venv

install: configure
	cmake --build build --target assay-installables
	cmake --install build --strip --prefix "$(PREFIX)"

deb: configure
	cmake --build build --target assay-installables
	cpack --config build/CPackConfig.cmake -B build

tensorflow: $(WHEEL)

$(WHEEL): | packages
	ci/install-tensorflow $(TENSORFLOW) .deps
	touch $@

packages:
	@ci/install-packages

configure: packages
	cmake -S . -B build -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

clean:
	rm -rf build
