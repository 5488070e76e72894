package dev.jarferry.cli;

/** What a command does once picocli has filled its fields. */
interface Action {
  int DONE = 0;
  int FAILED = 1;
  int WRONG_USAGE = 2;
  int FAULT_FOUND = 3;

  /** Returns the exit status, or throws a {@code Failure}. */
  int run(Invocation cli);
}
