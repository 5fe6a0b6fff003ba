<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chestnut</groupId>
    <artifactId>chestnut-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>chestnut-client</artifactId>
  <description>The Java SDK: Chestnut over HTTP.</description>

  <dependencies>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
