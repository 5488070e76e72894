package dev.jarferry.trial.inside;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;

/**
 * The task that loads classes on an executor. A line of its plan is a class, or a provider and its
 * service. It answers with a line for each that fails: the plan's line, a tab, and what was thrown.
 */
final class Loading implements InvocationHandler, Serializable {
  private static final long serialVersionUID = 1;

  @Override
  public Object invoke(Object function, Method method, Object[] args)
      throws ReflectiveOperationException {
    if (!method.getName().equals("call")) {
      return method.invoke(this, args);
    }
    StringBuilder faults = new StringBuilder();
    for (String line : args[0].toString().split("\n", -1)) {
      try {
        load(line.split(" ", -1));
      } catch (ReflectiveOperationException | LinkageError | RuntimeException thrown) {
        Throwable cause = thrown;
        while (cause.getCause() != null) {
          cause = cause.getCause();
        }
        System.err.println(line + ": " + cause);
        faults
            .append(line)
            .append('\t')
            .append(cause.toString().replaceAll("\\s+", " "))
            .append('\n');
      }
    }
    return faults.toString();
  }

  private static void load(String[] names) throws ReflectiveOperationException {
    if (names.length == 2 && Calls.exists(names[1])) {
      Calls.type(names[0]).asSubclass(Calls.type(names[1])).getConstructor().newInstance();
    } else if (names.length == 1 && !names[0].isEmpty()) {
      // Reflection makes the JVM link and verify a class without running its initialiser.
      Field[] unused = Calls.type(names[0]).getFields();
    }
  }
}
