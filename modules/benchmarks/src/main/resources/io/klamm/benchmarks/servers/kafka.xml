<!-- Copies the jars of Kafka ${kafka.version} into libs. They log through slf4j-simple alone. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.klamm</groupId>
  <artifactId>race-entrant</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <includeScope>runtime</includeScope>
    <excludeArtifactIds>slf4j-log4j12,slf4j-reload4j,log4j-slf4j-impl</excludeArtifactIds>
    <outputDirectory>${project.basedir}/libs</outputDirectory>
  </properties>

  <dependencies>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>1.7.36</version></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version></dependency>
    <dependency><groupId>ch.qos.reload4j</groupId><artifactId>reload4j</artifactId><version>1.2.25</version></dependency>
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>${kafka.version}</version></dependency>
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka-tools</artifactId><version>${kafka.version}</version></dependency>
  </dependencies>

  <build>
    <defaultGoal>org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies</defaultGoal>
  </build>
</project>
