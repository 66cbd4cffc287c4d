# From the top of the repository: docker build -f rust/rhythm-server/Dockerfile -t rhythm-server .
FROM rust:1-bookworm AS build
WORKDIR /source
COPY Cargo.toml Cargo.lock ./
COPY rust rust
# Cargo reads the manifest of every member of the workspace.
COPY tests tests
RUN cargo install --locked --path rust/rhythm-server --root /usr/local

FROM debian:bookworm-slim
COPY --from=build /usr/local/bin/rhythm-server /usr/local/bin/
RUN install --directory --owner=nobody /data
USER nobody
WORKDIR /data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["rhythm-server", "--boards", "/boards", "--listen", "0.0.0.0:8080"]
