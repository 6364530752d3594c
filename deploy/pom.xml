<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.heapflux</groupId>
    <artifactId>heapflux-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>heapflux-deploy</artifactId>
  <packaging>pom</packaging>
  <description>What runs.</description>

  <modules>
    <module>broker</module>
    <module>cli</module>
  </modules>

  <profiles>
    <profile>
      <id>distributions</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <modules>
        <module>dist</module>
        <module>image</module>
      </modules>
    </profile>
  </profiles>
</project>
