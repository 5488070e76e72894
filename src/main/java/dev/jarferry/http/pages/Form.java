package dev.jarferry.http.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jarferry.http.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The fields of a submitted form. */
record Form(Map<String, List<String>> fields) {
  static Form parse(byte[] body) {
    Map<String, List<String>> fields = new HashMap<>();
    for (String pair : new String(body, UTF_8).split("&", -1)) {
      String[] parts = pair.split("=", 2);
      fields
          .computeIfAbsent(Call.decode(parts[0]), name -> new ArrayList<>())
          .add(parts.length == 2 ? Call.decode(parts[1]) : "");
    }
    return new Form(fields);
  }

  List<String> all(String name) {
    return fields.getOrDefault(name, List.of());
  }

  /** A field as it was typed; empty if it is missing. */
  String raw(String name) {
    return all(name).stream().findFirst().orElse("");
  }

  String text(String name) {
    return raw(name).strip();
  }

  Optional<String> filled(String name) {
    return Optional.of(text(name)).filter(text -> !text.isEmpty());
  }

  boolean ticked(String name) {
    return filled(name).isPresent();
  }
}
