<?xml version="1.0" encoding="UTF-8"?>
<!-- What scripts/cluster runs Pulsar from. It is no module: the server's libraries clash with Chestnut's. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.chestnut</groupId>
  <artifactId>pulsar-server</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <!-- Without Pulsar's own choice of versions, Maven mixes two of OpenTelemetry and the broker dies at start. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.pulsar</groupId>
        <artifactId>pulsar</artifactId>
        <version>4.2.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.pulsar</groupId>
      <artifactId>pulsar-broker</artifactId>
      <version>4.2.4</version>
    </dependency>
  </dependencies>
</project>
