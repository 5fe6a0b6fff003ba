<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chestnut</groupId>
    <artifactId>chestnut-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>chestnut-api</artifactId>
  <description>The Chestnut interface and its records: all that users program against.</description>
</project>
