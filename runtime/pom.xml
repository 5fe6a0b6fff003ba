<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chestnut</groupId>
    <artifactId>chestnut-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>chestnut-runtime</artifactId>
  <description>Chestnut as a library: puts the engine together from a set of ports.</description>

  <properties>
    <!-- Many of these tests wait for the disk, and no other module can run beside them. -->
    <test.forks>3</test.forks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-graphql</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-embeddings</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-local</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-parquet</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The test jar holds the engine's tests, which every profile runs. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
