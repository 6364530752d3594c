<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.heapflux</groupId>
    <artifactId>heapflux-producer</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>heapflux-publisher</artifactId>
  <description>Sends events to Kafka.</description>

  <dependencies>
    <dependency>
      <groupId>io.heapflux</groupId>
      <artifactId>heapflux-schemas</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
  </dependencies>
</project>
