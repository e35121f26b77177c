# From the archive that mvn package makes: docker build -t waybill distribution
FROM eclipse-temurin:25-jre

RUN --mount=source=target,target=/build \
    mkdir /opt/waybill \
    && tar -xzf /build/waybill-*.tar.gz -C /opt/waybill --strip-components=1 \
    && ln -s /opt/waybill/bin/waybill /usr/local/bin/waybill \
    && useradd --uid 1414 --user-group --create-home --home-dir /var/lib/waybill waybill

USER 1414:1414
WORKDIR /var/lib/waybill
VOLUME /var/lib/waybill
EXPOSE 1414 9414
ENTRYPOINT ["waybill"]
CMD ["start", "--bind", "0.0.0.0"]
