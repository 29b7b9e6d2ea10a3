<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so a copy builds anywhere. -->
  <groupId>io.klamm</groupId>
  <artifactId>klamm-example-tarball</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Klamm's tarball, with each other dependency in a folder of its own under plugins/.</description>

  <properties>
    <klamm.version>0.1.0</klamm.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-distribution</artifactId>
      <version>${klamm.version}</version>
      <type>tar.gz</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-example-authorizer</artifactId>
      <version>${klamm.version}</version>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-example-reporter</artifactId>
      <version>${klamm.version}</version>
    </dependency>
  </dependencies>

  <build>
    <!-- Only so that `mvn spotless:apply` works in Klamm's checkout. A copy needs none of it. -->
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>tarball.xml</descriptor>
              </descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
