<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chestnut</groupId>
    <artifactId>chestnut-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>chestnut-graphql</artifactId>
  <description>A GraphQL schema made from row schemas.</description>

  <dependencies>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.graphql-java</groupId>
      <artifactId>graphql-java</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
