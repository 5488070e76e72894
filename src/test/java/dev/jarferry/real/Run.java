package dev.jarferry.real;

/** How a job ended. */
record Run(boolean passed, String cause) {
  static final Run PASSED = new Run(true, "");

  static Run failed(String cause) {
    return new Run(false, cause.replaceAll("\\s+", " ").replaceFirst("^(.{160}).+", "$1"));
  }
}
