# Build from the root of the checkout: docker build -f deploy/Dockerfile -t chestnut .
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --no-transfer-progress -Dmaven.test.skip --projects cli --also-make package \
    && mkdir /jars \
    && cp cli/target/chestnut-cli.jar /jars \
    && xargs --arg-file=cli/target/classpath --delimiter=: cp --target-directory=/jars

FROM eclipse-temurin:25-jre
RUN useradd --create-home --uid 10001 chestnut \
    && install --directory --owner=chestnut /home/chestnut/.cache
COPY --from=build /jars /opt/chestnut
COPY deploy/chestnut /usr/local/bin/chestnut
USER 10001
WORKDIR /home/chestnut
EXPOSE 8088
ENTRYPOINT ["chestnut"]
CMD ["serve", "--host", "0.0.0.0"]
