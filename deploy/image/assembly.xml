<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>image</id>
  <formats>
    <format>dir</format>
  </formats>
  <baseDirectory>heapflux</baseDirectory>
  <componentDescriptors>
    <componentDescriptor>../dist/program.xml</componentDescriptor>
  </componentDescriptors>
  <files>
    <file>
      <source>src/limits.options</source>
      <outputDirectory>conf</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>
</assembly>
