# The job, the collector and the engine. From the repository's root:
#   docker build -f deploy/image/Dockerfile -t heapflux .

# Any glibc base with /bin/sh and Java 17 or newer, on its PATH or in JAVA_HOME. collect --pid needs a JDK.
ARG BASE=eclipse-temurin:25-jre
ARG BUILDER=maven:3.9-eclipse-temurin-17
# FILES=prebuilt takes what "mvn package" made on the host. No RUN step is left then.
ARG FILES=build

FROM ${BUILDER} AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --no-transfer-progress -P '!checks' -Dmaven.test.skip -pl deploy/image -am package \
    && mv deploy/image/target/files /files

FROM scratch AS prebuilt
COPY deploy/image/target/files /files

FROM ${FILES} AS files

FROM ${BASE}
ARG TARGETARCH
COPY --from=files /files/heapflux /opt/heapflux
COPY --from=files /files/native/${TARGETARCH} /opt/heapflux/native
LABEL org.opencontainers.image.title=heapflux
# Only /tmp need be writable. collect keeps its state in /tmp/heapflux, and nothing is cached.
ENV PATH=/opt/heapflux/bin:${PATH} LANG=C.UTF-8 XDG_STATE_HOME=/tmp HEAPFLUX_CACHE=""
USER 10001:10001
WORKDIR /tmp
ENTRYPOINT ["heapflux"]
CMD ["--help"]
