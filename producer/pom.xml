<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.heapflux</groupId>
    <artifactId>heapflux-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>heapflux-producer</artifactId>
  <packaging>pom</packaging>
  <description>Where events come from.</description>

  <modules>
    <module>engine</module>
    <module>readers</module>
    <module>publisher</module>
  </modules>
</project>
