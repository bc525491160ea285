<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>folder</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>${project.build.directory}/clide.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>${clide.root}/LICENSE</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${clide.root}/src/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${clide.root}/src/examples</directory>
      <outputDirectory>examples</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
