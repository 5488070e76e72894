package dev.jarferry.linker;

import dev.jarferry.runtime.ClassShape;
import dev.jarferry.runtime.RuntimeJar;
import org.jspecify.annotations.Nullable;

/** A class and where it comes from: the set, the runtime or, with neither, the JDK. */
public record Loaded(ClassShape shape, @Nullable SetJar setJar, @Nullable RuntimeJar runtimeJar) {
  public String name() {
    return shape.name();
  }
}
