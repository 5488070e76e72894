<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>org.example</groupId>
  <artifactId>core</artifactId>
  <versioning>
    <latest>1</latest>
    <release>1</release>
    <versions>
      <version>1</version>
    </versions>
  </versioning>
</metadata>
