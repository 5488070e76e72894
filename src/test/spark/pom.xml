<?xml version="1.0" encoding="UTF-8"?>
<!-- What the integration tests run in forked JVMs. The build copies each profile to target/ID/jars. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.jarferry</groupId>
  <artifactId>test-runtimes</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>spark-3</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-core_2.12</artifactId>
          <version>3.5.5</version>
        </dependency>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-sql_2.12</artifactId>
          <version>3.5.5</version>
        </dependency>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-repl_2.12</artifactId>
          <version>3.5.5</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>spark-4</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-core_2.13</artifactId>
          <version>4.0.2</version>
        </dependency>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-sql_2.13</artifactId>
          <version>4.0.2</version>
        </dependency>
      </dependencies>
    </profile>
    <!-- Real libraries, which tests mirror from the local Maven repository. -->
    <profile>
      <id>libraries</id>
      <dependencies>
        <dependency>
          <groupId>org.json4s</groupId>
          <artifactId>json4s-native_2.12</artifactId>
          <version>4.0.6</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
