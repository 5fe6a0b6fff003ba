<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chestnut</groupId>
    <artifactId>chestnut-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>chestnut-fuzz</artifactId>
  <description>The targets of scripts/fuzz. Not shipped.</description>

  <properties>
    <jar.skipIfEmpty>true</jar.skipIfEmpty>
  </properties>

  <!-- Jazzer reads every class on the path as it starts, so the stores and the models are left out. -->
  <dependencies>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-runtime</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>dev.chestnut</groupId>
          <artifactId>chestnut-local</artifactId>
        </exclusion>
        <exclusion>
          <groupId>dev.chestnut</groupId>
          <artifactId>chestnut-embeddings</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-spreadsheets</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-cluster</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
