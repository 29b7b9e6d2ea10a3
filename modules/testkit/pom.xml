<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.klamm</groupId>
    <artifactId>klamm</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>klamm-testkit</artifactId>
  <description>Starts the production wiring inside a test's JVM.</description>

  <properties>
    <osgi.imports>org.junit.*;resolution:=optional,*</osgi.imports>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-broker</artifactId>
    </dependency>
    <!-- The application chooses its JUnit, and needs none for TestBroker and KlammCluster. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- The notices and licences of the bundled libraries. -->
      <resource>
        <directory>../../distribution/src/main/legal</directory>
        <targetPath>META-INF/klamm</targetPath>
      </resource>
    </resources>
    <plugins>
      <!-- The broker's libraries, for an application that has other releases of them. See BundledLibraries. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>bundle-libraries</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>copy-dependencies</goal>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>io.klamm,org.slf4j,org.jspecify</excludeGroupIds>
              <outputDirectory>${project.build.outputDirectory}/META-INF/klamm/libs</outputDirectory>
              <outputFile>${project.build.outputDirectory}/META-INF/klamm/libs/index</outputFile>
              <prefix>.</prefix>
              <fileSeparator>/</fileSeparator>
              <pathSeparator>,</pathSeparator>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
