<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.heapflux</groupId>
    <artifactId>heapflux-deploy</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>heapflux-dist</artifactId>
  <packaging>pom</packaging>
  <description>The archive.</description>

  <dependencies>
    <dependency>
      <groupId>io.heapflux</groupId>
      <artifactId>heapflux-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>heapflux-${project.version}</finalName>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <id>shell-completion</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <workingDirectory>${project.build.directory}</workingDirectory>
              <arguments>
                <argument>-classpath</argument>
                <classpath/>
                <argument>picocli.AutoComplete</argument>
                <argument>--force</argument>
                <argument>--completionScript=heapflux.bash</argument>
                <argument>io.heapflux.cli.Heapflux$WithAllCommands</argument>
              </arguments>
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
