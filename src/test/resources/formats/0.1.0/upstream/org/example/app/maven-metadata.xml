<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>org.example</groupId>
  <artifactId>app</artifactId>
  <versioning>
    <latest>2</latest>
    <release>2</release>
    <versions>
      <version>1</version>
      <version>2</version>
    </versions>
  </versioning>
</metadata>
