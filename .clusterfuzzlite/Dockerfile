# OSS-Fuzz's base-builder image, with package sources that offer LLVM 22.
# docs/libfuzzer.md says more.
ARG BASE_BUILDER
FROM ${BASE_BUILDER}

COPY ci/install-packages ci/packages.txt /tmp/ci/
RUN /tmp/ci/install-packages

COPY . $SRC/assay
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/assay
