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

  <artifactId>klamm-tools</artifactId>
  <description>The operator's commands, with the flags and output of Kafka's.</description>

  <dependencies>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-controller</artifactId>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-quota</artifactId>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-security</artifactId>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-doctor</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-seeds</artifactId>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-group-coordinator</artifactId>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-metadata</artifactId>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-txn</artifactId>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-zookeeper</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>io.klamm</groupId>
      <artifactId>klamm-log</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
  </dependencies>
</project>
