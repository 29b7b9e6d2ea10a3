<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>tarball</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <!-- Klamm's tarball brings its own. -->
  <includeBaseDirectory>false</includeBaseDirectory>

  <dependencySets>
    <dependencySet>
      <includes>
        <include>io.klamm:klamm-distribution</include>
      </includes>
      <useProjectArtifact>false</useProjectArtifact>
      <unpack>true</unpack>
    </dependencySet>
    <!-- The project's own jar too, if it makes one. -->
    <dependencySet>
      <excludes>
        <exclude>io.klamm:klamm-distribution</exclude>
      </excludes>
      <useTransitiveDependencies>false</useTransitiveDependencies>
      <outputDirectory>klamm-${klamm.version}/plugins</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}/${artifact.artifactId}-${artifact.version}.jar</outputFileNameMapping>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
