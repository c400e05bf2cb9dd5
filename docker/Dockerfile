FROM debian:bookworm-slim AS build
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends make
WORKDIR /src
COPY common/packages.sh common/
RUN sh common/packages.sh install build
COPY . .
RUN make -j"$(nproc)" install DESTDIR=/out

FROM debian:bookworm-slim
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends \
        libevent-core-2.1-7 libevent-extra-2.1-7 libcjson1 libsqlite3-0 libsodium23 libutf8proc2 \
        libqrencode4 libncursesw6 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home inarow \
    && install -d -o inarow -g inarow -m 700 /data
COPY --from=build /out/usr/local/bin/ /usr/local/bin/
USER 10001
ENV INAROW_DB=/data/games.db INAROW_IN_CONTAINER=1
VOLUME /data
EXPOSE 3333/tcp 3333/udp 3380/tcp
HEALTHCHECK --interval=30s --timeout=10s CMD ["inarow", "--ping"]
ENTRYPOINT ["inarow-server"]
