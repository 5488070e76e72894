package dev.jarferry.model;

/** A token as people know it, without its secret; {@code created} is an ISO 8601 instant. */
public record Token(String name, Role role, String created) {
  public Token {
    if (!name.matches("[A-Za-z0-9][\\w.@-]{0,99}")) {
      throw Failure.invalid(
          "\"" + name + "\" is not a token's name",
          "use up to 100 letters, digits and . - _ @, starting with a letter or digit");
    }
  }
}
