<?xml version="1.0" encoding="UTF-8"?>
<!-- What scripts/cluster runs Cassandra from. It is no module: the server's libraries clash with Chestnut's. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.chestnut</groupId>
  <artifactId>cassandra-server</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.cassandra</groupId>
      <artifactId>cassandra-all</artifactId>
      <version>5.0.9</version>
    </dependency>
  </dependencies>
</project>
