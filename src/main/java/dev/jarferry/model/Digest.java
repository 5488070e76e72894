package dev.jarferry.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Pattern;

/** A SHA-256 digest in lower-case hexadecimal. */
public record Digest(@JsonValue String hex) {
  private static final Pattern FORM = Pattern.compile("[0-9a-f]{64}");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Digest {
    if (!FORM.matcher(hex).matches()) {
      throw Failure.invalid(
          "\"" + hex + "\" is not a SHA-256 digest", "give 64 lower-case hexadecimal digits");
    }
  }

  /** Enough of the digest to tell contents apart in a name. */
  public String abbreviated() {
    return hex.substring(0, 12);
  }

  @Override
  public String toString() {
    return hex;
  }
}
