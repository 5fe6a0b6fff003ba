<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chestnut</groupId>
    <artifactId>chestnut-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chestnut-server</artifactId>
  <description>HTTP, WebSocket and MCP in front of a Chestnut.</description>

  <dependencies>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
