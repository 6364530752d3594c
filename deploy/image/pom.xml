<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.heapflux</groupId>
    <artifactId>heapflux-deploy</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>heapflux-image</artifactId>
  <packaging>pom</packaging>
  <description>The files of the container image.</description>

  <dependencies>
    <dependency>
      <groupId>io.heapflux</groupId>
      <artifactId>heapflux-cli</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>io.heapflux</groupId>
          <artifactId>heapflux-broker</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>files</finalName>
    <plugins>
      <!-- The jar of an older library or an older heapflux must not stay behind. -->
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <phase>initialize</phase>
            <goals>
              <goal>clean</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>native-codecs</id>
            <phase>package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>lz4-java,snappy-java,zstd-jni</includeArtifactIds>
              <includes>**/linux/amd64/*.so,**/linux/aarch64/*.so,**/Linux/x86_64/*.so,**/Linux/aarch64/*.so</includes>
              <outputDirectory>${project.build.directory}/files/native</outputDirectory>
              <!-- The folders take the names that TARGETARCH has in the Dockerfile. -->
              <fileMappers>
                <mapper implementation="org.codehaus.plexus.components.io.filemappers.RegExpFileMapper">
                  <pattern>.*/(amd64|x86_64)/</pattern>
                  <replacement>amd64/</replacement>
                </mapper>
                <mapper implementation="org.codehaus.plexus.components.io.filemappers.RegExpFileMapper">
                  <pattern>.*/aarch64/</pattern>
                  <replacement>arm64/</replacement>
                </mapper>
              </fileMappers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
