<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chestnut</groupId>
    <artifactId>chestnut-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>chestnut-cluster</artifactId>
  <description>The cluster profile: Cassandra, Qdrant and Pulsar behind the ports, and the workers.</description>

  <properties>
    <!-- Each JVM of tests would start its own Cassandra and Pulsar. -->
    <test.forks>1</test.forks>
    <!-- A history takes ten times as long here as in a data folder. -->
    <chestnut.seeds>1</chestnut.seeds>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.cassandra</groupId>
      <artifactId>java-driver-core</artifactId>
      <exclusions>
        <!-- Optional: a native clock, which Java's own makes needless. -->
        <exclusion>
          <groupId>com.github.jnr</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.qdrant</groupId>
      <artifactId>client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-netty-shaded</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.pulsar</groupId>
      <artifactId>pulsar-client</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.chestnut</groupId>
      <artifactId>chestnut-runtime</artifactId>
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
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <chestnut.seeds>${chestnut.seeds}</chestnut.seeds>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
